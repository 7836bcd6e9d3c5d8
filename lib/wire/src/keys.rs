//! Requests to `rwd-keys`. No reply holds a key.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::protocol::protocol;
use crate::settings::Claude;
use crate::{Fd, Refusal, RefusalKind, Secret, Usd, UserId};

protocol! {
    KeysRequest at Keys {
        TakeKey -> (), from Auth;
        ForgetKey -> bool, from Auth;
        ReadKeyring -> Keyring, from Auth;
        ReadLedger -> Ledger, from Operator | Auth;
        ListSpenders -> Vec<Spender>, from Auth;
        OpenGrant -> Option<Grant>, from Auth;
        Reseal -> Resealed, from Operator;
    }
}

protocol! {
    /// What a show's daemon may ask, at a door that is for one person in that show.
    GrantRequest at Keys {
        AskModel -> Fd, from Show;
        ListVoices -> Vec<CloudVoice>, from Show;
        Speak -> Spoken, from Show;
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Vendor {
    Anthropic,
    ElevenLabs,
}

impl Vendor {
    pub const ALL: [Vendor; 2] = [Vendor::Anthropic, Vendor::ElevenLabs];

    pub fn not_connected(self) -> Refusal {
        let (code, what) = match self {
            Vendor::Anthropic => ("claude_not_connected", "Claude"),
            Vendor::ElevenLabs => ("voices_not_connected", "ElevenLabs"),
        };
        RefusalKind::Forbidden
            .because(code, format!("{what} is not connected. Connect it in Studio's menu, with your own key."))
    }
}

/// What someone pasted. The web front writes it to a socket of its own, so that `rwd-auth` passes it on unread.
#[derive(Debug, Serialize, Deserialize)]
pub struct Paste {
    pub key: Secret,
    pub workspace: String,
}

pub const PASTE_LIMIT: usize = 65 * 1024;

/// Checks the [`Paste`] with its vendor, and keeps it in place of any before.
#[derive(Debug, Serialize, Deserialize)]
pub struct TakeKey {
    pub person: UserId,
    pub vendor: Vendor,
    pub paste: Fd,
}

/// Says whether there was one.
#[derive(Debug, Serialize, Deserialize)]
pub struct ForgetKey(pub UserId, pub Vendor);

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadKeyring(pub UserId);

#[derive(Debug, Serialize, Deserialize)]
pub struct Keyring {
    /// Whether the service has a secret to seal keys with.
    pub can_keep: bool,
    pub anthropic: Option<KeptKey>,
    pub eleven_labs: Option<KeptKey>,
    /// This month.
    pub spent: Usd,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct KeptKey {
    pub last_four: String,
    pub since: Timestamp,
    /// False if it was sealed under another secret.
    pub opens: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadLedger;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ledger {
    pub can_keep: bool,
    /// Keys that the secret in use does not open.
    pub unopenable: u32,
    /// This month, by everyone.
    pub spent: Usd,
}

/// Everyone who has an Anthropic key or has spent this month, the lowest spending first.
#[derive(Debug, Serialize, Deserialize)]
pub struct ListSpenders;

#[derive(Debug, Serialize, Deserialize)]
pub struct Spender {
    pub person: UserId,
    pub connected: bool,
    pub spent: Usd,
}

/// Answered with nothing for someone who has no key to use.
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenGrant {
    pub holder: Holder,
    pub claude_is_on: bool,
    /// The grant and its calls end when the other end closes.
    pub leash: Fd,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Holder {
    pub person: UserId,
    /// A number that the show keeps for life.
    pub show: i64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Grant {
    /// For [`GrantRequest`].
    pub door: Fd,
    pub claude: bool,
    pub voices: bool,
}

/// What `rwd-auth` holds a call to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Terms {
    pub settings: Claude,
    pub cap: Option<Usd>,
}

/// Seals every key under this secret as well. A start with it then drops the older seals.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reseal(pub Secret);

#[derive(Debug, Serialize, Deserialize)]
pub struct Resealed {
    pub keys: u32,
}

/// Asks for a link that takes one [`crate::model::Prompt`] and answers with [`crate::model::ModelNews`]. Closing it ends the call.
#[derive(Debug, Serialize, Deserialize)]
pub struct AskModel;

#[derive(Debug, Serialize, Deserialize)]
pub struct ListVoices;

#[derive(Debug, Serialize, Deserialize)]
pub struct CloudVoice {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Speak {
    pub voice: String,
    pub text: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Spoken {
    /// 16 bits, one channel, 24 kHz; in base64.
    pub pcm: String,
    /// When each character of the text begins and ends, in seconds, if the vendor says.
    pub times: Vec<(f32, f32)>,
}
