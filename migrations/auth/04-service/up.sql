-- Only what has been changed, as the text that `rwctl settings set` takes.
CREATE TABLE settings (
    section    TEXT NOT NULL,
    field      TEXT NOT NULL,
    value      TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    changed_by TEXT NOT NULL,
    PRIMARY KEY (section, field)
) STRICT;

-- An account's own quotas. NULL is no limit; with no row, the default applies.
CREATE TABLE user_quotas (
    user   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    quota  TEXT NOT NULL,
    amount INTEGER,
    PRIMARY KEY (user, quota)
) STRICT;

CREATE TABLE waitlist (
    turn      INTEGER PRIMARY KEY AUTOINCREMENT,
    email     TEXT NOT NULL UNIQUE,
    language  TEXT,
    joined_at INTEGER NOT NULL
) STRICT;

-- Has a row while open sign-ups are held for want of room.
CREATE TABLE signups_held (
    since INTEGER NOT NULL
) STRICT;

-- People's own computers, which draw their renders. `hash` is of a pairing code until `paired_at`, and then of a token.
CREATE TABLE runners (
    id         TEXT PRIMARY KEY,
    user       TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    hash       BLOB NOT NULL UNIQUE,
    name       TEXT NOT NULL DEFAULT '',
    created_at INTEGER NOT NULL,
    paired_at  INTEGER
) STRICT;
CREATE INDEX runners_by_user ON runners (user);
