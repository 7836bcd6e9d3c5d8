//! Sealing a key: AES-256-GCM, written `v1.<nonce>.<ciphertext>.<tag>`.

use anyhow::Context;
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::hmac;
use rw_wire::Secret;

const TAG_BYTES: usize = 16;

#[derive(Clone)]
pub struct Seal {
    cipher: LessSafeKey,
    /// Tells one secret from another, and gives nothing of it away.
    pub fingerprint: String,
}

impl Seal {
    pub fn new(secret: &Secret) -> anyhow::Result<Seal> {
        let bytes = STANDARD.decode(secret.expose().trim()).unwrap_or_default();
        let key = UnboundKey::new(&AES_256_GCM, &bytes).ok();
        let key = key.context("the secret must be 32 bytes in base64: make one with `openssl rand -base64 32`")?;
        let mark = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &bytes), b"reelwright fingerprint");
        Ok(Seal { cipher: LessSafeKey::new(key), fingerprint: hex::encode(&mark.as_ref()[..8]) })
    }

    /// It opens only for the same `owner`, so it is no use in another row.
    pub fn close(&self, key: &Secret, owner: &str) -> String {
        let (nonce, mut bytes) = (rw_wire::random_bytes::<NONCE_LEN>(), key.expose().as_bytes().to_vec());
        let tag =
            self.cipher.seal_in_place_separate_tag(Nonce::assume_unique_for_key(nonce), Aad::from(owner), &mut bytes);
        let tag = tag.expect("a key is far shorter than the cipher's limit");
        let [nonce, bytes, tag] = [&nonce[..], &bytes, tag.as_ref()].map(|part| URL_SAFE_NO_PAD.encode(part));
        format!("v1.{nonce}.{bytes}.{tag}")
    }

    pub fn open(&self, sealed: &str, owner: &str) -> Option<Secret> {
        let parts = sealed.strip_prefix("v1.")?.split('.').map(|part| URL_SAFE_NO_PAD.decode(part).ok());
        let [nonce, mut bytes, tag] = <[Vec<u8>; 3]>::try_from(parts.collect::<Option<Vec<_>>>()?).ok()?;
        bytes.extend(<[u8; TAG_BYTES]>::try_from(tag).ok()?);
        let nonce = Nonce::try_assume_unique_for_key(&nonce).ok()?;
        let key = self.cipher.open_in_place(nonce, Aad::from(owner), &mut bytes).ok()?;
        str::from_utf8(key).ok().map(Secret::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_opens_only_whole_for_its_owner_under_its_secret() {
        let [ours, other] = [1, 2].map(|byte| Seal::new(&Secret::new(STANDARD.encode([byte; 32]))).unwrap());
        let key = Secret::new("sk-ant-api03-kettle");
        let sealed = ours.close(&key, "anthropic ada");

        assert_eq!(ours.open(&sealed, "anthropic ada").unwrap().expose(), key.expose());
        assert_ne!(ours.close(&key, "anthropic ada"), sealed);
        assert!(other.open(&sealed, "anthropic ada").is_none() && other.fingerprint != ours.fingerprint);
        assert!(["anthropic ben", "elevenlabs ada"].iter().all(|owner| ours.open(&sealed, owner).is_none()));
        assert!((0..sealed.len()).all(|length| ours.open(&sealed[..length], "anthropic ada").is_none()));
    }
}
