-- These go when their mail is settled.
CREATE TABLE attachments (
    mail  TEXT NOT NULL REFERENCES outbox ON DELETE CASCADE,
    name  TEXT NOT NULL,
    kind  TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX attachments_by_mail ON attachments (mail);
