//! `check-live`: does from outside what a person would, to show that a service works at its public address.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::{SinkExt, StreamExt};
use reqwest::{Method, RequestBuilder, StatusCode, Upgraded, Url};
use rw_wire::auth::{AccountRole, AddUser, MintSession, RemoveUser, SESSION_COOKIE};
use rw_wire::{Email, Secret};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::appliance::Appliance;
use crate::table::print;

const PATIENCE: Duration = Duration::from_secs(10 * 60);
const SCRIPT: &str = "EXT. PARK - DAY\n\nIVY\nTesting, one, two.\n";

#[derive(clap::Args)]
pub struct Options {
    /// The service's public address, with its base path
    url: Url,
    /// Sign in to this account with a mailed code, from any machine. Without it, an account is made here and removed again
    #[arg(long)]
    email: Option<Email>,
    /// Also render a one-line episode
    #[arg(long)]
    render: bool,
    /// Fail if the render had to use the draft voice
    #[arg(long, requires = "render")]
    natural: bool,
}

pub async fn run(appliance: impl Future<Output = Result<Appliance>>, options: Options) -> Result<()> {
    rw_tls::choose_provider();
    let client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).timeout(PATIENCE).build()?;
    let mut visitor =
        Visitor { client, url: options.url.as_str().trim_end_matches('/').into(), cookie: Secret::new("") };
    step("The service is healthy", visitor.json::<IgnoredAny>(Method::GET, "/healthz", None)).await?;

    if let Some(email) = &options.email {
        step("Signed in", visitor.sign_in(email)).await?;
        let outcome = visitor.try_a_show(&options).await;
        return outcome.and(visitor.json::<IgnoredAny>(Method::POST, "/api/logout", None).await.map(drop));
    }
    let appliance = appliance.await.context("without --email, it runs on the service's own machine")?;
    let email: Email = format!("check-{}@example.test", rw_wire::random_hex::<4>()).parse()?;
    appliance.order(AddUser { email: email.clone(), role: AccountRole::Member }).await?;
    let outcome = async {
        visitor.cookie = appliance.order(MintSession(email.clone())).await?;
        step("Signed in", visitor.json::<IgnoredAny>(Method::GET, "/api/me", None)).await?;
        visitor.try_a_show(&options).await
    };
    outcome.await.and(appliance.order(RemoveUser(email)).await)
}

async fn step<T>(done: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    let began = Instant::now();
    let outcome = tokio::time::timeout(PATIENCE, work).await.unwrap_or_else(|_| bail!("it took too long"));
    let value = outcome.with_context(|| format!("the check stopped before “{done}”"))?;
    print(format_args!("{done} ({} ms)", began.elapsed().as_millis())).map(|()| value)
}

struct Visitor {
    client: reqwest::Client,
    url: String,
    cookie: Secret,
}

#[derive(Deserialize)]
struct Made {
    show: Named,
}

#[derive(Deserialize)]
struct Named {
    id: String,
    title: String,
}

#[derive(Deserialize)]
struct Opened {
    ws: String,
}

#[derive(Deserialize)]
struct Imported {
    episode: String,
}

/// A preview, or a render as it stands.
#[derive(Deserialize)]
struct Product {
    state: Option<String>,
    path: Option<String>,
    message: Option<String>,
}

async fn answer(request: RequestBuilder) -> Result<reqwest::Response> {
    let response = request.send().await?;
    let (status, url) = (response.status(), response.url().path().to_owned());
    if status.is_success() || status == StatusCode::SWITCHING_PROTOCOLS {
        return Ok(response);
    }
    bail!("{url} answered {status}: {:.200}", response.text().await?.replace(char::is_control, " "))
}

impl Visitor {
    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}{path}", self.url)).header("x-reelwright-studio", "1");
        request.header("cookie", format!("{SESSION_COOKIE}={}", self.cookie.expose()))
    }

    async fn json<T: DeserializeOwned>(&self, method: Method, path: &str, body: Option<Value>) -> Result<T> {
        let request = body.iter().fold(self.request(method, path), RequestBuilder::json);
        answer(request).await?.json().await.with_context(|| format!("{path} did not answer as Reelwright would"))
    }

    async fn sign_in(&mut self, email: &Email) -> Result<()> {
        self.json::<IgnoredAny>(Method::POST, "/api/auth/request", Some(json!({ "email": email }))).await?;
        eprint!("The code that was mailed to {email}: ");
        let code = std::io::stdin().lines().next().context("no code was given")??;
        let verified =
            answer(self.request(Method::POST, "/api/auth/verify").json(&json!({ "email": email, "code": code })))
                .await?;
        let mut cookies = verified.headers().get_all("set-cookie").iter().filter_map(|cookie| cookie.to_str().ok());
        let session =
            cookies.find_map(|cookie| cookie.strip_prefix(SESSION_COOKIE)?.strip_prefix('=')?.split(';').next());
        self.cookie = Secret::new(session.context("no cookie came back: the proxy may be dropping it")?);
        Ok(())
    }

    /// In a show of its own, which it deletes.
    async fn try_a_show(&self, options: &Options) -> Result<()> {
        let recipe = json!({ "title": "A check of the service", "start": "kit" });
        let Made { show } = step("Made a show", self.json(Method::POST, "/api/shows", Some(recipe))).await?;
        let outcome = async {
            let mut socket = step("Opened its socket", self.open(&show.id)).await?;
            let sheet = socket.call("previews.get", json!({ "kind": "sheet", "target": "char.otto" }));
            let picture = step("Drew a picture", sheet).await?;
            step("Fetched it", self.fetch(&picture, b"PNG")).await?;
            if options.render {
                let video = step("Rendered an episode", socket.render()).await?;
                ensure!(!options.natural || video.message.is_none(), "{}", video.message.unwrap_or_default());
                step("Fetched the video", self.fetch(&video, b"ftyp")).await?;
            }
            Ok(())
        };
        let (path, confirm) = (format!("/api/shows/{}", show.id), json!({ "confirm": show.title }));
        outcome.await.and(self.json::<IgnoredAny>(Method::DELETE, &path, Some(confirm)).await.map(drop))
    }

    /// As a browser does: with the page's origin, and with the cookie only if the socket is on that too.
    async fn open(&self, show: &str) -> Result<Socket> {
        let Opened { ws } = self.json(Method::POST, &format!("/api/shows/{show}/open"), Some(json!({}))).await?;
        let origin = Url::parse(&self.url)?.origin().ascii_serialization();
        let request = match ws.strip_prefix("ws") {
            Some(rest) => self.client.get(format!("http{rest}")),
            None => self.request(Method::GET, "/ws"),
        };
        let request = request.header("origin", origin).header("connection", "upgrade").header("upgrade", "websocket");
        let request = request.header("sec-websocket-version", "13").header("sec-websocket-key", generate_key());
        let upgraded = answer(request).await.context("the proxy may not pass WebSockets on")?.upgrade().await?;
        let mut socket = Socket(WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await);
        socket.call::<IgnoredAny>("session.hello", json!({ "token": "service" })).await.map(|_| socket)
    }

    async fn fetch(&self, Product { path, .. }: &Product, mark: &[u8]) -> Result<()> {
        let asked = Url::parse_with_params(&self.url, [("path", path.as_deref().context("there is no file")?)])?;
        let bytes = answer(self.request(Method::GET, &format!("/api/file?{}", asked.query().unwrap_or_default())))
            .await?
            .bytes()
            .await?;
        ensure!(bytes.windows(mark.len()).take(8).any(|start| start == mark), "something else came instead");
        Ok(())
    }
}

struct Socket(WebSocketStream<Upgraded>);

impl Socket {
    async fn call<T: DeserializeOwned>(&mut self, method: &str, params: Value) -> Result<T> {
        self.0
            .send(Message::text(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string()))
            .await?;
        loop {
            let Message::Text(text) = self.0.next().await.context("the socket closed")?? else { continue };
            let mut message: Value = serde_json::from_str(&text)?;
            if message["id"] == 1 {
                ensure!(message["error"].is_null(), "{method} was refused: {}", message["error"]["message"]);
                return Ok(serde_json::from_value(message["result"].take())?);
            }
        }
    }

    async fn render(&mut self) -> Result<Product> {
        #[derive(Deserialize)]
        struct Listed {
            renders: Vec<Product>,
        }
        let Imported { episode } = self
            .call("screenplays.import", json!({ "name": "check.fountain", "bytes": STANDARD.encode(SCRIPT) }))
            .await?;
        self.call::<IgnoredAny>("renders.start", json!({ "episode": episode, "quality": "preview" })).await?;
        loop {
            let render =
                self.call::<Listed>("renders.list", json!({})).await?.renders.pop().context("the render has gone")?;
            match render.state.as_deref() {
                Some("done") => return Ok(render),
                Some("failed" | "cancelled") => {
                    bail!("the render did not finish: {}", render.message.unwrap_or_default())
                }
                _ => tokio::time::sleep(Duration::from_millis(200)).await,
            }
        }
    }
}
