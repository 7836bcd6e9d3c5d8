//! Claims that we sign, so that a link can carry one and nothing need be stored.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use rusqlite::Connection;
use rw_store::Queries;
use sha2::Sha256;

#[derive(Clone, Copy)]
pub struct Signer([u8; 32]);

impl Signer {
    /// The key is made at the first start.
    pub fn load(db: &Connection) -> rusqlite::Result<Signer> {
        db.run(
            "INSERT INTO signing_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM signing_key)",
            [rw_wire::random_bytes::<32>()],
        )?;
        db.value("SELECT bytes FROM signing_key", []).map(Signer)
    }

    fn mac(&self, text: &[u8]) -> Hmac<Sha256> {
        Hmac::new_from_slice(&self.0).expect("any length of key will do").chain_update(text)
    }

    /// A claim's first word says what it is for.
    pub fn sign(&self, claim: &str) -> String {
        format!("{}.{}", BASE64.encode(claim), BASE64.encode(self.mac(claim.as_bytes()).finalize().into_bytes()))
    }

    pub fn open(&self, token: &str) -> Option<String> {
        let (claim, signature) = token.split_once('.')?;
        let claim = BASE64.decode(claim).ok()?;
        self.mac(&claim).verify_slice(&BASE64.decode(signature).ok()?).ok()?;
        String::from_utf8(claim).ok()
    }

    /// The same each time for one notification, and not the same as another service's at the same carrier.
    pub fn mail_id(&self, notification: i64) -> String {
        hex::encode(&self.mac(&notification.to_le_bytes()).finalize().into_bytes()[..12])
    }
}
