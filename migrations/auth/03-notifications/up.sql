-- A notification outlives the show and the person that it is about, so it holds their names.
CREATE TABLE notifications (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user       TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    read       INTEGER NOT NULL DEFAULT 0,
    -- The mail that is still owed for it: 'immediate' or 'daily'.
    mail       TEXT,
    show_owner TEXT NOT NULL,
    show_id    TEXT NOT NULL,
    show_title TEXT NOT NULL,
    by_id      TEXT,
    by_name    TEXT,
    role       TEXT,
    previous   TEXT,
    note       TEXT,
    text       TEXT,
    episode    TEXT,
    subject    TEXT
) STRICT;
CREATE INDEX notifications_by_user ON notifications (user, id);
CREATE INDEX notifications_to_mail ON notifications (mail, user) WHERE mail IS NOT NULL;

-- By address, since someone with no account can be invited, and can stop that.
CREATE TABLE mail_prefs (
    email TEXT NOT NULL,
    kind  TEXT NOT NULL,
    mode  TEXT NOT NULL,
    PRIMARY KEY (email, kind)
) STRICT;

-- One row: what signs the links that stop mails.
CREATE TABLE signing_key (
    bytes BLOB NOT NULL
) STRICT;
