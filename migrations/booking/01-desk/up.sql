-- Times are Unix seconds, days are YYYY-MM-DD in the studio's zone, and money is in minor units.
-- People are known by their addresses, so that a studio can add someone who has no account yet.

CREATE TABLE studios (
    id             TEXT PRIMARY KEY,
    name           TEXT NOT NULL,
    about          TEXT NOT NULL DEFAULT '',
    zone           TEXT NOT NULL,
    currency       TEXT NOT NULL,
    -- A JSON list of {days, opens, closes}.
    hours          TEXT NOT NULL,
    slot_minutes   INTEGER NOT NULL DEFAULT 60,
    buffer_minutes INTEGER NOT NULL DEFAULT 0,
    notice_hours   INTEGER NOT NULL DEFAULT 0,
    example        INTEGER NOT NULL DEFAULT 0,
    closed         INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE rooms (
    id      TEXT PRIMARY KEY,
    studio  TEXT NOT NULL REFERENCES studios,
    name    TEXT NOT NULL,
    rate    INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0,
    UNIQUE (studio, name)
) STRICT;

CREATE TABLE closures (
    id        TEXT PRIMARY KEY,
    studio    TEXT NOT NULL REFERENCES studios,
    room      TEXT REFERENCES rooms,
    first_day TEXT NOT NULL,
    last_day  TEXT NOT NULL,
    reason    TEXT
) STRICT;
CREATE INDEX closures_by_studio ON closures (studio, last_day);

CREATE TABLE members (
    studio TEXT NOT NULL REFERENCES studios,
    email  TEXT NOT NULL,
    level  TEXT NOT NULL CHECK (level IN ('guest', 'staff', 'owner')),
    PRIMARY KEY (studio, email)
) STRICT;
CREATE INDEX members_by_email ON members (email);

CREATE TABLE artists (
    id     TEXT PRIMARY KEY,
    studio TEXT NOT NULL REFERENCES studios,
    name   TEXT NOT NULL,
    UNIQUE (studio, name)
) STRICT;

CREATE TABLE artist_members (
    artist TEXT NOT NULL REFERENCES artists ON DELETE CASCADE,
    studio TEXT NOT NULL,
    email  TEXT NOT NULL,
    PRIMARY KEY (artist, email),
    FOREIGN KEY (studio, email) REFERENCES members ON DELETE CASCADE
) STRICT;
CREATE INDEX artist_members_by_email ON artist_members (email, studio);

CREATE TABLE shares (
    id     TEXT PRIMARY KEY,
    studio TEXT NOT NULL REFERENCES studios,
    email  TEXT,
    artist TEXT REFERENCES artists ON DELETE CASCADE,
    room   TEXT REFERENCES rooms,
    until  TEXT,
    FOREIGN KEY (studio, email) REFERENCES members ON DELETE CASCADE
) STRICT;
CREATE INDEX shares_by_studio ON shares (studio, email);

CREATE TABLE user_types (
    email  TEXT PRIMARY KEY,
    kind   TEXT NOT NULL CHECK (kind IN ('global-admin', 'read-only', 'kiosk')),
    studio TEXT REFERENCES studios
) STRICT;

-- The language that each person last used the desk in.
CREATE TABLE readers (
    email    TEXT PRIMARY KEY,
    language TEXT NOT NULL
) STRICT;

CREATE TABLE bookings (
    id            TEXT PRIMARY KEY,
    studio        TEXT NOT NULL REFERENCES studios,
    status        TEXT NOT NULL CHECK (status IN ('setup', 'quoted', 'booked', 'completed', 'declined', 'cancelled')),
    booker        TEXT NOT NULL,
    name          TEXT NOT NULL,
    email         TEXT NOT NULL,
    phone         TEXT,
    notes         TEXT,
    title         TEXT,
    artist        TEXT,
    day           TEXT NOT NULL,
    -- A request that names no time spans the day's opening hours, and is only sorted by these.
    timed         INTEGER NOT NULL,
    starts_at     INTEGER NOT NULL,
    ends_at       INTEGER NOT NULL,
    room          TEXT REFERENCES rooms,
    price         INTEGER,
    currency      TEXT NOT NULL,
    quote_note    TEXT,
    -- The call that made it, by which a retry is known.
    asked_as      TEXT,
    -- How many calendar invitations have gone out.
    sequence      INTEGER NOT NULL DEFAULT 0,
    show          INTEGER,
    pass          TEXT,
    episode       TEXT,
    episode_title TEXT,
    -- One to a line, here and below.
    characters    TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX bookings_by_time ON bookings (studio, starts_at, id);
CREATE INDEX bookings_by_status ON bookings (studio, status, starts_at);
CREATE INDEX bookings_by_booker ON bookings (booker, starts_at);
CREATE INDEX bookings_by_contact ON bookings (email, starts_at);
CREATE INDEX bookings_by_show ON bookings (show) WHERE show IS NOT NULL;
CREATE INDEX bookings_to_complete ON bookings (ends_at) WHERE status = 'booked';

CREATE TABLE participants (
    id            TEXT PRIMARY KEY,
    booking       TEXT NOT NULL REFERENCES bookings,
    email         TEXT NOT NULL,
    name          TEXT NOT NULL,
    role          TEXT,
    characters    TEXT NOT NULL DEFAULT '',
    checked_in_at INTEGER,
    witness       TEXT CHECK (witness IN ('self', 'staff', 'kiosk')),
    UNIQUE (booking, email)
) STRICT;
CREATE INDEX participants_by_email ON participants (email);

CREATE TABLE contributions (
    id          TEXT PRIMARY KEY,
    booking     TEXT NOT NULL REFERENCES bookings,
    participant TEXT NOT NULL REFERENCES participants,
    role        TEXT NOT NULL,
    work        TEXT NOT NULL,
    -- With a character, it is a copy of what the show last said of its takes.
    character   TEXT NOT NULL DEFAULT '',
    takes       INTEGER,
    heard       INTEGER,
    UNIQUE (booking, participant, role, work, character)
) STRICT;
CREATE INDEX contributions_by_participant ON contributions (participant);

CREATE TABLE events (
    id      INTEGER PRIMARY KEY,
    studio  TEXT NOT NULL REFERENCES studios,
    at      INTEGER NOT NULL,
    actor   TEXT NOT NULL,
    kind    TEXT NOT NULL,
    booking TEXT,
    detail  TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_studio ON events (studio, id);
CREATE INDEX events_by_actor ON events (actor, at);

-- What other services must still be told, written with the change that made it due. `what` is JSON.
CREATE TABLE owed (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    is_mail INTEGER NOT NULL,
    what    TEXT NOT NULL
) STRICT;
