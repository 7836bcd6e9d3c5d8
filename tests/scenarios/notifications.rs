use serde_json::json;

use crate::harness::*;

const BEN: &str = "ben@example.test";

/// Olive, who can make news for Ben by giving him another role in her show.
struct Pair {
    olive: Visitor,
    ben: Visitor,
    show: String,
}

impl Pair {
    fn at(appliance: &Appliance, title: &str) -> Pair {
        let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
        let show = olive.make_show(title);
        olive.share(&show, &ben, "viewer");
        appliance.inbox().take(BEN);
        Pair { olive, ben, show }
    }

    fn make_him(&self, role: &str) {
        self.olive.act("PATCH", &format!("/api/shows/{}/people/{}", self.show, self.ben.id()), json!({ "role": role }));
    }

    fn prefer(&self, kind: &str, mode: &str) -> Response {
        self.ben.write("PATCH", "/api/notifications/prefs", json!({ "prefs": { kind: mode } }))
    }
}

#[test]
fn notifications_are_paged_and_marked_read_by_their_own_person() {
    at_each_base(|appliance| {
        let pair = Pair::at(&appliance, "Tea Time");
        ["editor", "reviewer"].into_iter().for_each(|role| pair.make_him(role));
        let list = |query: &str| pair.ben.read(&format!("/api/notifications?{query}"));

        let newest = list("limit=1")["notifications"][0].take();
        assert_eq!(
            (&newest["show"], &newest["by"]["name"]),
            (&json!({ "key": pair.show, "title": "Tea Time" }), &json!("olive"))
        );
        assert_eq!(each(&list(&format!("before={}", newest["id"]))["notifications"], "role"), ["editor", "viewer"]);

        pair.olive.act("POST", "/api/notifications/read", json!({ "ids": [newest["id"]] }));
        assert_eq!(list("")["unread"], 3);
        assert_eq!(
            pair.ben.act("POST", "/api/notifications/read", json!({ "ids": [newest["id"]] })),
            json!({ "unread": 2 })
        );
        assert_eq!(each(&list("unread=1&limit=&before=")["notifications"], "kind"), ["role_changed", "invitation"]);
        assert_eq!(pair.ben.act("POST", "/api/notifications/read", json!({ "all": true })), json!({ "unread": 0 }));
    });
}

#[test]
fn a_kind_is_mailed_at_once_in_the_digest_or_not_at_all() {
    at_each_base(|appliance| {
        let pair = Pair::at(&appliance, "Tea Time");
        assert_eq!(pair.prefer("invitation", "daily").refusal(), "400 invalid_mode");
        assert_eq!(pair.prefer("comment", "weekly").refusal(), "400 invalid_mode");

        pair.make_him("editor");
        assert_eq!(appliance.inbox().take(BEN).subject, "olive made you an editor of “Tea Time”");
        assert_eq!(pair.prefer("role_changed", "off").json()["prefs"]["role_changed"], "off");
        pair.make_him("viewer");
        pair.prefer("role_changed", "daily");
        ["reviewer", "editor"].into_iter().for_each(|role| pair.make_him(role));

        let appliance = appliance.after("UPDATE notifications SET created_at = created_at - 86400");
        let digest = appliance.inbox().take(BEN);
        assert_eq!(digest.subject, "2 things happened in your shows");
        assert!(
            digest.text.contains("a reviewer")
                && digest.text.contains("an editor")
                && !digest.text.contains("a viewer"),
            "{}",
            digest.text
        );

        appliance.stranger().submit(&digest.link("/unsubscribe"), &[]);
        let prefs = appliance.again(&pair.ben).read("/api/notifications/prefs")["prefs"].take();
        assert_eq!((&prefs["role_changed"], &prefs["mention"]), (&json!("off"), &json!("immediate")));
    });
}

#[test]
fn a_finished_render_is_news_and_is_mailed_only_to_those_who_ask() {
    let appliance = Appliance::boot();
    let pair = Pair::at(&appliance, "Tea Time");
    pair.make_him("editor");
    pair.prefer("render_finished", "immediate");
    let episode = pair.olive.open(&pair.show).import(SHORT_SCRIPT);

    for person in [&pair.olive, &pair.ben] {
        person.open(&pair.show).start_render(&episode, "preview");
    }

    appliance.inbox().take_about(BEN, "Your render of wet-paint");
    // The two renders share the machine, so either may end first.
    wait_until("her render's news", || pair.olive.news()[0] == "render_finished");
    assert_eq!(pair.ben.news()[0], "render_finished");
    assert!(appliance.inbox().unread().iter().all(|mail| mail.to != [OWNER]));
}

#[test]
fn one_click_stops_a_kind_even_for_an_address_with_no_account() {
    at_each_base(|appliance| {
        let (olive, anyone) = (appliance.sign_in(OWNER), appliance.stranger());
        let show = olive.make_show("Tea Time");
        olive.invite(&show, BEN, "viewer");
        let mail = appliance.inbox().take(BEN);
        let link = mail.link("/unsubscribe");
        assert_eq!(mail.headers["List-Unsubscribe"], format!("<{link}>"));
        assert_eq!(mail.headers["List-Unsubscribe-Post"], "List-Unsubscribe=One-Click");

        assert!(anyone.get(&link).text().contains("Stop mailing ben@example.test about invitations to shows?"));
        olive.invite(&show, BEN, "viewer");
        appliance.inbox().take(BEN);
        let (claim, signature) = link.rsplit_once('.').unwrap();
        assert_eq!(anyone.submit(&format!("{claim}AAAA.{signature}"), &[]).status, 404);

        assert_eq!(anyone.submit(&link, &[("List-Unsubscribe", "One-Click")]).status, 200);
        olive.invite(&show, BEN, "viewer");
        assert!(appliance.inbox().unread().is_empty());
    });
}

#[test]
fn pages_and_mails_are_in_the_chosen_language_or_else_the_browsers() {
    at_each_base(|appliance| {
        let pair = Pair::at(&appliance, "Tea Time");
        let spanish = |visitor: &Visitor| visitor.with("accept-language", "fr-CH, en;q=0.5, es-MX;q=0.8");
        let choose = |language| pair.ben.write("POST", "/api/me/language", json!({ "language": language }));
        let is_spanish = |visitor: &Visitor| visitor.get("/nowhere").text().contains("Página no encontrada");

        assert!(spanish(&appliance.stranger()).get("/login").text().contains("<html lang=\"es\">"));
        assert!(
            text(&spanish(&appliance.stranger()).request_code("cy@example.test").json()["message"])
                .starts_with("No hay ninguna cuenta")
        );
        assert_eq!(choose("fr").refusal(), "400 bad_language");
        choose("en");
        assert!(!is_spanish(&spanish(&pair.ben)));
        choose("es");
        assert!(is_spanish(&pair.ben));
        pair.make_him("editor");
        assert_eq!(appliance.inbox().take(BEN).subject, "olive te ha dado el rol de edición en «Tea Time»");
        choose("");
        assert_eq!((is_spanish(&pair.ben), is_spanish(&spanish(&pair.ben))), (false, true));
    });
}

#[test]
fn a_title_a_name_and_a_note_stay_text_in_pages_mails_and_headers() {
    let smtp = Smtp::start(Security::Tls);
    let setup = Setup::new();
    let certificate = setup.folder.path().join("smtp.pem");
    std::fs::write(&certificate, &smtp.certificate).unwrap();
    let appliance =
        setup.variable("SMTP_URL", &smtp.url).variable("SSL_CERT_FILE", certificate.to_str().unwrap()).boot();
    let olive = appliance.stranger().with("cookie", appliance.rwctl(&["session", OWNER]).unwrap().trim());
    olive.act("PATCH", "/api/me", json!({ "name": "<b>Olive</b> {{title}}" }));
    let show = olive.make_show("<i>Té</i> & \"co\"\r\nBcc: x@example.test");

    olive.act(
        "POST",
        &format!("/api/shows/{show}/invitations"),
        json!({ "email": BEN, "role": "viewer", "note": "<script>alert(1)</script>" }),
    );

    let mail = smtp.inbox.take(BEN);
    assert_eq!(mail.subject, "<b>Olive</b> {{title}} invited you to “<i>Té</i> & \"co\" Bcc: x@example.test”");
    assert_eq!(mail.headers["List-Unsubscribe"], format!("<{}>", mail.link("/unsubscribe")));
    assert!(mail.text.contains("<script>alert(1)</script>"));
    for html in [appliance.stranger().get(&mail.link("/invitations/")).text(), mail.html] {
        assert!(html.contains("&lt;b&gt;Olive&lt;/b&gt; {{title}}") && html.contains("&lt;script&gt;alert"), "{html}");
        assert!(!html.contains("<i>") && !html.contains("<script>alert"));
    }
}
