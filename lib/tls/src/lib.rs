//! The cryptography behind outgoing TLS, which a process must choose before it makes a client.

pub fn choose_provider() {
    // This fails only if it has been chosen already.
    #[expect(deprecated, reason = "the other provider, aws-lc, adds minutes to every build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
