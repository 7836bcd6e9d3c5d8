use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;
use serde_json::json;

use crate::harness::*;

#[test]
fn a_code_outlives_a_mail_outage_and_two_crashes() {
    let appliance = Appliance::boot();
    appliance.setup.resend.fail_with(503, "internal_server_error");

    assert_eq!(appliance.stranger().request_code(OWNER).json(), json!({ "ok": true, "delayed": true }));
    appliance.crash("mail");
    let (_, setup) = appliance.end(Signal::KILL);
    setup.resend.fail_with(429, "rate_limit_exceeded");
    let appliance = setup.boot();
    appliance.wait_for_log("429 rate_limit_exceeded");
    let resend = &appliance.setup.resend;
    resend.recover();

    assert_eq!(appliance.stranger().verify_code(OWNER, &resend.inbox.take(OWNER).code()).status, 200);
    let keys = resend.idempotency_keys();
    assert!(keys.len() >= 3 && keys.iter().all(|key| *key == keys[0]), "{keys:?}");
}

#[test]
fn a_mail_that_will_never_be_taken_is_reported_and_not_tried_again() {
    let appliance = Appliance::boot();
    let resend = &appliance.setup.resend;
    resend.fail_with(429, "daily_quota_exceeded");

    assert_eq!(appliance.stranger().request_code(OWNER).refusal(), "502 mail_failed");
    assert!(appliance.rwctl(&["users", "invite", "ben@example.test"]).unwrap_err().contains("daily_quota_exceeded"));

    resend.recover();
    appliance.crash("mail");
    appliance.sign_in(OWNER);
    assert_eq!(resend.idempotency_keys().len(), 3);
}

fn setup_with(smtp: &Smtp, query: &str) -> Setup {
    Setup::new().without("RESEND_API_KEY").variable("SMTP_URL", &format!("{}{query}", smtp.url))
}

fn trusting(smtp: &Smtp, setup: Setup) -> Setup {
    let file = setup.folder.path().join("authority.pem");
    std::fs::write(&file, &smtp.certificate).unwrap();
    std::fs::set_permissions(&file, std::fs::Permissions::from_mode(0o644)).unwrap();
    setup.variable("SSL_CERT_FILE", file.to_str().unwrap())
}

#[test]
fn codes_go_over_smtp_with_tls_starttls_or_neither() {
    for security in [Security::Tls, Security::StartTls, Security::Plain] {
        let smtp = Smtp::start(security);
        let appliance =
            trusting(&smtp, setup_with(&smtp, "")).variable("RESEND_FROM", "Tea Room <tea@example.test>").boot();
        let mut olive = appliance.stranger();

        assert_eq!(olive.request_code(OWNER).status, 200, "{security:?}");

        let mail = smtp.inbox.take(OWNER);
        assert_eq!(mail.from, "tea@example.test");
        assert!(mail.subject.contains(&mail.code()) && mail.html.contains("<html"));
        assert_eq!(olive.verify_code(OWNER, &mail.code()).status, 200);
    }
}

#[test]
fn no_mail_goes_to_a_server_that_cannot_prove_itself() {
    for (security, query, cause) in [(Security::Tls, "", "certificate"), (Security::Plain, "?tls=required", "STARTTLS")]
    {
        let smtp = Smtp::start(security);
        let appliance = setup_with(&smtp, query).boot();

        assert_eq!(appliance.stranger().request_code(OWNER).json()["delayed"], true);

        appliance.wait_for_log(cause);
        assert!(smtp.inbox.unread().is_empty());
        assert!(!appliance.log().contains("tea%40four"));
    }
}

#[test]
fn dev_mail_writes_codes_to_the_log_and_still_checks_them() {
    let appliance = Setup::new().without("RESEND_API_KEY").flags(&["--dev-mail"]).boot();
    let mut olive = appliance.stranger();
    olive.request_code(OWNER);

    let code = wait_for("the code", || Some(appliance.log().split_once("sign-in code is ")?.1.get(..6)?.to_owned()));

    assert_eq!(olive.verify_code(OWNER, if code == "000000" { "1" } else { "000000" }).status, 400);
    assert_eq!(olive.verify_code(OWNER, &code).status, 200);
}
