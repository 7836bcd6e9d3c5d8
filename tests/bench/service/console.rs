//! The console's pages, on a large service.

use crate::harness::*;
use crate::{medians, milliseconds, row};

/// 100,000 accounts with a show each, and a million entries over a year.
const CROWD: &str = "
    CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
        SELECT i, printf('u_%016x', i % 100000 * 2654435761 % 4294967296) AS id, unixepoch() - 31 * (1000000 - i) AS at FROM n;
    INSERT INTO users (id, email, name, admin, created_at, last_sign_in_at, last_active_at)
        SELECT id, substr(id, 11) || '@example.test', 'Person ' || i, 0, at, at + i % 977, at + i % 9973 FROM n WHERE i > 900000;
    INSERT INTO shows (owner, id, title, created_at, changed_at, measured_at)
        SELECT id, 'show', 'Show ' || (i * 7919 % 100000), at, at + i % 9973, at FROM n WHERE i > 900000;
    UPDATE shows SET state = 'ready', bytes = number * 7919 % 100000 * 1000;
    INSERT INTO audit (at, actor, action, target, detail, ip)
        SELECT at, id, iif(i % 3, 'auth.signed_in', 'show.created'), substr(id, 11) || '@example.test', 'detail', '192.0.2.1' FROM n;";

const PAGES: [(&str, &[&str]); 5] = [
    ("Overview, a user, and each list's first page", &["", "/users/u_0000000000000000", "/users", "/shows", "/audit"]),
    (
        "Users: sorted, searched or on the last page",
        &["/users?sort=-storage", "/users?sort=-role", "/users?q=nobody", "/users?sort=email&page=2000"],
    ),
    (
        "Shows: sorted or searched",
        &["/shows?sort=title", "/shows?sort=owner", "/shows?sort=-daemon", "/shows?q=nobody"],
    ),
    (
        "Audit log: by account, action or day, or far back",
        &[
            "/audit?who=00000000@example.test",
            "/audit?what=show.",
            "/audit?what=nothing",
            "/audit?to=2020-01-01",
            "/audit?before=100",
        ],
    ),
    ("Audit log: text that is in no entry", &["/audit?target=nobody"]),
];

pub fn lists() {
    let appliance = Appliance::boot().after(CROWD);
    let olive = appliance.sign_in(OWNER);
    for (measure, paths) in PAGES {
        let times = paths.iter().map(|path| (medians(5, || [milliseconds(|| olive.console(path))])[0], path));
        let (time, path) = times.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
        row(measure, "", format!("{time:.0} ms at worst (`/admin{path}`)"));
    }
}
