CREATE TABLE renders (
    turn       INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    owner      TEXT NOT NULL,
    show       TEXT NOT NULL,
    person     TEXT NOT NULL,
    episode    TEXT NOT NULL,
    preview    INTEGER NOT NULL,
    -- The person's own computer, if that is to draw it.
    runner     TEXT,
    -- Its order in the line. A render that makes way for others goes to the back.
    rank       INTEGER NOT NULL,
    state      TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    -- Unix seconds.
    created_at INTEGER NOT NULL,
    started_at INTEGER,
    -- It has ended, and rwd-auth has not yet been told.
    untold     INTEGER NOT NULL DEFAULT 0,
    frames     INTEGER NOT NULL DEFAULT 0,
    drawn      INTEGER NOT NULL DEFAULT 0,
    reused     INTEGER NOT NULL DEFAULT 0,
    -- Why it failed or, when done, a notice.
    message    TEXT
) STRICT;
CREATE INDEX renders_by_show ON renders (owner, show, turn);
CREATE INDEX renders_by_state ON renders (state, rank);
CREATE INDEX renders_untold ON renders (turn) WHERE untold;

-- What quotas count. It outlives the renders and the shows that it came from. A day is counted from 1970, in UTC.
CREATE TABLE usage (
    person       TEXT NOT NULL,
    day          INTEGER NOT NULL,
    starts       INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    PRIMARY KEY (person, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX usage_by_day ON usage (day);

-- How long each kind of work has lately taken, here and on workers: so many seconds of one core for so many frames or letters.
CREATE TABLE rates (
    place   TEXT NOT NULL,
    measure TEXT NOT NULL,
    seconds REAL NOT NULL,
    units   REAL NOT NULL,
    PRIMARY KEY (place, measure)
) STRICT, WITHOUT ROWID;
