//! One's own keys, and what may be spent on them.

use serde::{Deserialize, Serialize};

use crate::keys::{Holder, Keyring, Vendor};
use crate::{Fd, Usd};

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadKeys;

#[derive(Debug, Serialize, Deserialize)]
pub struct OwnKeys {
    pub keyring: Keyring,
    pub claude_is_on: bool,
    pub cap: Option<Usd>,
}

/// The socket holds a [`crate::keys::Paste`].
#[derive(Debug, Serialize, Deserialize)]
pub struct ConnectKey(pub Vendor, pub Fd);

#[derive(Debug, Serialize, Deserialize)]
pub struct DisconnectKey(pub Vendor);

/// Refused unless the person may still edit the show.
#[derive(Debug, Serialize, Deserialize)]
pub struct MaySpend(pub Holder);
