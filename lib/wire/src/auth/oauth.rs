//! OAuth, for MCP clients. The codes of its refusals are the standard's own.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::{Refusal, Secret};

pub const ACCESS_TOKEN_SECONDS: i64 = 60 * 60;

/// What a client says of itself, when it registers or at its own address.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ClientCard {
    pub client_name: Option<String>,
    pub redirect_uris: Vec<String>,
}

/// Answered with the client's id.
#[derive(Debug, Serialize, Deserialize)]
pub struct RegisterClient {
    pub card: ClientCard,
    pub ip: IpAddr,
}

/// A client's request for access. What it left out is empty.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Petition {
    pub response_type: String,
    pub client_id: String,
    pub redirect_uri: String,
    pub code_challenge: String,
    pub code_challenge_method: String,
    pub scope: String,
    pub resource: String,
}

/// Refused if there is no address that is safe to return to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Authorize {
    pub petition: Petition,
    /// What was fetched from the client's id, if that is an address.
    pub published: Option<ClientCard>,
    /// The MCP endpoint's address.
    pub endpoint: String,
    /// `None` until the person has been asked.
    pub consent: Option<Consent>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Consent {
    Deny,
    Read,
    Write,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Authorized {
    Ask(Question),
    /// Send the browser back, with a code or an error.
    Return {
        to: String,
        code: Result<Secret, Refusal>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub client: String,
    /// The host that published the client's name. One that registered could have chosen any.
    pub publisher: Option<String>,
    /// A host, or an app's scheme and host.
    pub returns_to: String,
    pub returns_to_this_computer: bool,
    pub wants_to_write: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ExchangeGrant {
    pub client_id: String,
    pub resource: String,
    pub grant: OauthGrant,
    pub ip: IpAddr,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum OauthGrant {
    Code { code: Secret, verifier: Secret, redirect_uri: String },
    Refresh(Secret),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct IssuedTokens {
    pub access: Secret,
    pub refresh: Secret,
    pub read_only: bool,
}

/// Ends the connection that the token belongs to, if there is one.
#[derive(Debug, Serialize, Deserialize)]
pub struct RevokeToken {
    pub token: Secret,
    pub ip: IpAddr,
}
