-- Totals that the console sorts by. The triggers below keep them, and nothing else writes them.
ALTER TABLE users ADD COLUMN show_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN show_bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN guest_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN guest_in_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shows ADD COLUMN member_count INTEGER NOT NULL DEFAULT 0;

-- SQLite has no procedures: inserting into this view recounts an account.
CREATE VIEW recount (account) AS SELECT NULL WHERE 0;
CREATE TRIGGER recounting INSTEAD OF INSERT ON recount BEGIN
    UPDATE users SET
        (show_count, show_bytes) =
            (SELECT count(*), coalesce(sum(bytes), 0) FROM shows WHERE owner = NEW.account AND state = 'ready'),
        guest_count = (SELECT count(DISTINCT user) FROM shows JOIN members ON show = number WHERE owner = NEW.account),
        guest_in_count = (SELECT count(*) FROM members WHERE user = NEW.account)
    WHERE id = NEW.account;
END;

CREATE TRIGGER show_changed AFTER UPDATE OF owner, state, bytes, member_count ON shows BEGIN
    INSERT INTO recount SELECT OLD.owner UNION SELECT NEW.owner;
END;
CREATE TRIGGER member_added AFTER INSERT ON members BEGIN
    UPDATE shows SET member_count = member_count + 1 WHERE number = NEW.show;
    INSERT INTO recount VALUES (NEW.user);
END;
CREATE TRIGGER member_removed AFTER DELETE ON members BEGIN
    UPDATE shows SET member_count = member_count - 1 WHERE number = OLD.show;
    INSERT INTO recount VALUES (OLD.user);
END;

CREATE INDEX users_by_creation ON users (created_at);
CREATE INDEX users_by_activity ON users (last_active_at);
CREATE INDEX shows_by_change ON shows (changed_at);
CREATE INDEX audit_by_actor ON audit (actor);
CREATE INDEX audit_by_target ON audit (target);

-- What all shows took when the day, counted from 1970 in UTC, was last looked at.
CREATE TABLE storage_days (
    day   INTEGER PRIMARY KEY,
    bytes INTEGER NOT NULL
) STRICT;
