-- A show keeps its number for life; its owner and id name its folder, and change when it is handed over.
CREATE TABLE shows (
    number             INTEGER PRIMARY KEY AUTOINCREMENT,
    owner              TEXT NOT NULL REFERENCES users,
    id                 TEXT NOT NULL,
    title              TEXT NOT NULL,
    -- 'making' and 'deleting' are intents, and so is a folder that is still at `leaving_owner` and `leaving_id`.
    state              TEXT NOT NULL DEFAULT 'making' CHECK (state IN ('making', 'ready', 'deleting')),
    leaving_owner      TEXT,
    leaving_id         TEXT,
    editors_can_invite INTEGER NOT NULL DEFAULT 0,
    created_at         INTEGER NOT NULL,
    changed_at         INTEGER NOT NULL,
    bytes              INTEGER NOT NULL DEFAULT 0,
    render_bytes       INTEGER NOT NULL DEFAULT 0,
    -- NULL once the sizes are known to be out of date.
    measured_at        INTEGER,
    UNIQUE (owner, id)
) STRICT;
CREATE INDEX shows_unsettled ON shows (number) WHERE state != 'ready' OR leaving_id IS NOT NULL;
CREATE INDEX shows_unmeasured ON shows (number) WHERE measured_at IS NULL;

-- The keys that a show had before, which still find it.
CREATE TABLE former_keys (
    owner TEXT NOT NULL,
    id    TEXT NOT NULL,
    show  INTEGER NOT NULL REFERENCES shows ON DELETE CASCADE,
    PRIMARY KEY (owner, id)
) STRICT;
CREATE INDEX former_keys_by_show ON former_keys (show);

-- Everyone in a show but its owner.
CREATE TABLE members (
    show     INTEGER NOT NULL REFERENCES shows ON DELETE CASCADE,
    user     TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    role     TEXT NOT NULL CHECK (role IN ('viewer', 'reviewer', 'editor')),
    added_at INTEGER NOT NULL,
    PRIMARY KEY (show, user)
) STRICT;
CREATE INDEX members_by_user ON members (user);

CREATE TABLE archived (
    show INTEGER NOT NULL REFERENCES shows ON DELETE CASCADE,
    user TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (show, user)
) STRICT;
CREATE INDEX archived_by_user ON archived (user);

CREATE TABLE invitations (
    id         TEXT PRIMARY KEY,
    -- Of the token in its link.
    hash       BLOB NOT NULL UNIQUE,
    show       INTEGER NOT NULL REFERENCES shows ON DELETE CASCADE,
    email      TEXT NOT NULL,
    role       TEXT NOT NULL,
    note       TEXT NOT NULL,
    inviter    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    state      TEXT NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'accepted', 'declined', 'revoked')),
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX invitations_by_show ON invitations (show);
CREATE INDEX invitations_by_email ON invitations (email);
CREATE INDEX invitations_by_inviter ON invitations (inviter);

CREATE TABLE access_requests (
    id          TEXT NOT NULL UNIQUE,
    show        INTEGER NOT NULL REFERENCES shows ON DELETE CASCADE,
    user        TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    note        TEXT NOT NULL,
    created_at  INTEGER NOT NULL,
    declined_at INTEGER,
    PRIMARY KEY (show, user)
) STRICT;
CREATE INDEX access_requests_by_user ON access_requests (user);

-- An offer of ownership goes with the membership that it was made to.
CREATE TABLE offers (
    show       INTEGER PRIMARY KEY,
    user       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    FOREIGN KEY (show, user) REFERENCES members ON DELETE CASCADE
) STRICT;
