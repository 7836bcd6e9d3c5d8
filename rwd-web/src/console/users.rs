//! Users, with the invites and the waitlist, and one user's page.

use rw_wire::auth::*;
use rw_wire::keys::Vendor;
use rw_wire::quota::{Quota, count};
use rw_wire::{Usd, UserId};
use serde::Serialize;

use super::Console;
use super::flash::Flash;
use super::listing::{Column, Heading, Paged, Sorting, column};
use crate::reply::{Form, Path, Reply, bad_request, nothing_here};

const COLUMNS: [Column<UserOrder>; 10] = [
    column(UserOrder::Email, "email", "Account", false),
    column(UserOrder::Role, "role", "Role", true),
    column(UserOrder::Status, "status", "Status", true),
    column(UserOrder::Created, "created", "Created", true),
    column(UserOrder::SignedIn, "signed-in", "Last sign-in", true),
    column(UserOrder::Active, "active", "Last active", true),
    column(UserOrder::Shows, "shows", "Shows", true),
    column(UserOrder::Storage, "storage", "Storage", true),
    column(UserOrder::Sharing, "sharing", "Sharing", true),
    column(UserOrder::Claude, "claude", "Claude", true),
];

#[derive(Serialize)]
struct Facts<'a> {
    search: &'a str,
    status: Option<AccountStatus>,
    headings: Vec<Heading>,
    users: Paged<Account>,
    invites: Paged<PendingInvite>,
    waitlist: Paged<Waiting>,
}

pub async fn list(console: Console) -> Reply {
    let Sorting { order, descending, headings } = console.sorting(&COLUMNS, "-created");
    let (search, status) = (console.query.get("q"), serde_plain::from_str(console.query.get("status")).ok());
    let users = ListUsers { search: search.into(), status, order, descending, window: console.window("page") };
    let (users, invites, waitlist) = tokio::try_join!(
        console.order(users),
        console.order(ListInvites(console.window("invites"))),
        console.order(ListWaiting(console.window("waiting"))),
    )?;
    let facts = Facts {
        search,
        status,
        headings,
        users: console.paged("page", users, ""),
        invites: console.paged("invites", invites, "#invites"),
        waitlist: console.paged("waiting", waitlist, "#waitlist"),
    };
    console.draw("users", "Users", facts)
}

pub async fn page(console: Console, Path(id): Path<UserId>) -> Reply {
    let dossier = console.order(ReadUser(Who::Id(id))).await?;
    console.draw("user", &dossier.account.name, &dossier)
}

pub async fn change(console: Console, Path((id, what)): Path<(UserId, String)>, form: Form) -> Reply<Flash> {
    let (change, done) = match what.as_str() {
        "rename" => (UserChange::Rename(form.get("name").into()), "Renamed."),
        "role" => (UserChange::Role(role(&form)?), "Their role is saved."),
        "enable" => (UserChange::Enabled(true), "They can sign in again."),
        "disable" => (UserChange::Enabled(false), "The account is disabled, and signed out everywhere."),
        "join-free-tier" => (UserChange::FreeTier(true), "They are on the free tier."),
        "leave-free-tier" => (UserChange::FreeTier(false), "They are off the free tier."),
        "quotas" => (UserChange::Quotas(quotas(&form)), "Their quotas are saved."),
        "cap" => {
            let cap =
                Usd::limit(form.get("usd")).map_err(|wanted| bad_request(format!("The cap must be {wanted}.")))?;
            (UserChange::ClaudeCap(cap), "Their cap is saved.")
        }
        "disconnect-anthropic" => (UserChange::DisconnectKey(Vendor::Anthropic), "Their Anthropic key is forgotten."),
        "disconnect-elevenlabs" => {
            (UserChange::DisconnectKey(Vendor::ElevenLabs), "Their ElevenLabs key is forgotten.")
        }
        "end-session" => (UserChange::EndSession(form.get("session").into()), "That sign-in has ended."),
        "sign-out" => (UserChange::SignOutEverywhere, "They are signed out everywhere."),
        "mail-link" => (UserChange::MailSignInLink, "A sign-in link is on its way to them."),
        "delete" => (UserChange::Delete(form.get("confirm").into()), "The account and its shows are deleted."),
        _ => return Err(nothing_here().into()),
    };
    let is_gone = matches!(change, UserChange::Delete(_));
    console.order(ChangeUser(Who::Id(id), change)).await?;
    Ok(if is_gone { Flash::done(done).at("/admin/users") } else { Flash::done(done) })
}

fn quotas(form: &Form) -> Vec<(Quota, String)> {
    form.0.iter().filter_map(|(name, value)| Some((serde_plain::from_str(name).ok()?, value.clone()))).collect()
}

fn role(form: &Form) -> Reply<AccountRole> {
    match form.get("role") {
        "" | "member" => Ok(AccountRole::Member),
        "admin" | "helper" => Ok(AccountRole::Admin),
        _ => Err(bad_request("The role must be member or helper.")),
    }
}

pub async fn add(console: Console, form: Form) -> Reply<Flash> {
    let user = console.order(AddUser { email: form.email()?, role: role(&form)? }).await?;
    Ok(Flash::done(format!("Added {}, who can now sign in. No mail was sent.", user.email)))
}

pub async fn invite(console: Console, form: Form) -> Reply<Flash> {
    let email = form.email()?;
    console.order(InviteUser { email: email.clone(), role: role(&form)? }).await?;
    Ok(Flash::done(format!("Invited {email}.")))
}

pub async fn resend(console: Console, form: Form) -> Reply<Flash> {
    let email = form.email()?;
    console.order(ResendInvite(email.clone())).await?;
    Ok(Flash::done(format!("Invited {email} again.")))
}

pub async fn revoke(console: Console, form: Form) -> Reply<Flash> {
    let email = form.email()?;
    console.order(RevokeInvite(email.clone())).await?;
    Ok(Flash::done(format!("The invite to {email} no longer works.")))
}

pub async fn let_in(console: Console, form: Form) -> Reply<Flash> {
    let whom = match form.get("first").trim() {
        "" => LetIn::These(vec![form.email()?]),
        first => LetIn::First(first.parse().map_err(|_| bad_request("How many to let in must be a whole number."))?),
    };
    Ok(Flash::done(match &console.order(whom).await?[..] {
        [] => "Nobody is waiting.".into(),
        [one] => format!("Let in {one}. Their invite is on its way."),
        several => format!("Sending {}.", count(several.len() as u32, "invite")),
    }))
}

pub async fn take_off_waitlist(console: Console, form: Form) -> Reply<Flash> {
    console.order(TakeOffWaitlist(form.email()?)).await?;
    Ok(Flash::done("That address is off the waitlist. No mail was sent."))
}
