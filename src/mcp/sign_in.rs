//! The tools that sign in. They use the routes that the sign-in page does, and so have its limits.

use reqwest::Method;
use rmcp::RoleServer;
use rmcp::model::{CallToolRequestParams, CallToolResult};
use rmcp::service::RequestContext;
use rw_tools::schema::Shape::Text;
use rw_tools::schema::{Input, needs};
use rw_tools::{Fields, mcp};
use rw_wire::{Email, Outcome};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Server;
use crate::login::{SignedIn, User, is_refusal};
use crate::service::{Service, TokenKind};

const EMAIL: Input = needs("email", Text, "The person's email address.");

rw_tools::tools! {
    SignInTool {
        SendCode "auth_send_code" "Mail a sign-in code" Adds(EMAIL):
            "Mails the person a six-digit code. Use it only when another tool says that nobody is signed in.";
        VerifyCode "auth_verify_code" "Sign in" Adds(EMAIL, needs("code", Text, "The six digits from the mail.")):
            "Signs in with the code that the person was mailed. They stay signed in on this computer.";
        CreateAccount "create_account" "Make an account" Adds(EMAIL):
            "Begins an account for someone who has none, if this service takes sign-ups, and mails them a code for \
             auth_verify_code. If the service has a waitlist, it puts them on that.";
    }
}

#[derive(Deserialize)]
struct Applicant {
    email: Email,
}

#[derive(Deserialize)]
struct Guess {
    email: Email,
    code: String,
}

#[derive(Serialize, Deserialize)]
struct Standing {
    state: String,
    message: String,
}

#[derive(Serialize)]
struct Welcome {
    user: User,
    /// As `list_my_orgs` gives them.
    orgs: Vec<Value>,
    message: String,
}

fn send_code(service: &Service, email: &Email) -> anyhow::Result<Standing> {
    service.request_code(email)?;
    let message = format!("A code is on its way to {email}. Ask the person for it, and give it to auth_verify_code.");
    Ok(Standing { state: "code_sent".into(), message })
}

fn sign_up(service: &Service, email: &Email) -> anyhow::Result<Standing> {
    send_code(service, email).or_else(|refusal| {
        let join = service.request(Method::POST, "/api/waitlist").json(&serde_json::json!({ "email": email }));
        if is_refusal(&refusal, "no_account") { service.send(join).map_err(|_| refusal) } else { Err(refusal) }
    })
}

impl Server {
    pub async fn sign_in(
        &self,
        tool: SignInTool,
        arguments: Fields,
        context: &RequestContext<RoleServer>,
    ) -> Outcome<CallToolResult> {
        if tool != SignInTool::VerifyCode {
            let (Applicant { email }, act) =
                (mcp::read(arguments)?, if tool == SignInTool::SendCode { send_code } else { sign_up });
            return mcp::structured(&self.visit(move |service| act(service, &email)).await?);
        }
        let Guess { email, code } = mcp::read(arguments)?;
        let label = context.client_info().map_or("reelwright mcp".into(), |client| format!("{} (stdio)", client.name));
        let SignedIn { token, user } =
            self.visit(move |service| service.verify_code(&email, &code, TokenKind::Personal, &label)).await?;
        *self.token() = Some(token.clone());
        let message = match self.service.keep_token(TokenKind::Personal, token) {
            Ok(_) => "Signed in.".into(),
            Err(error) => format!("Signed in, but only until this program stops: {error:#}."),
        };
        // Only clients of the older protocol listen for it.
        let _ = context.peer.notify_tool_list_changed().await;
        let listed = self.relay_call(CallToolRequestParams::new("list_my_orgs"), context).await.ok();
        let orgs = listed.and_then(|listed| listed.structured_content?["orgs"].as_array().cloned());
        mcp::structured(&Welcome { user, orgs: orgs.unwrap_or_default(), message })
    }
}
