//! The `renders` table.

use jiff::Timestamp;
use rusqlite::{Connection, Params, Result, Row, params};
use rw_store::{Columns, Queries};
use rw_wire::render::{Active, Chunks, Enqueue, Finished, Quality, Render, Stage};
use rw_wire::{RenderId, ShowKey};

use crate::line;

/// How many of a show's renders are remembered.
const KEPT: u32 = 100;
const LAST_RANK: &str = "(SELECT coalesce(max(rank), 0) + 1 FROM renders WHERE state IN ('queued', 'running'))";

/// Where a render stands before its job has said anything.
pub const STARTING: Stage = Stage::Voicing { lines: 0, total: 0 };

fn select(db: &Connection, condition: &str, values: impl Params) -> Result<Vec<Active>> {
    db.all(&format!("SELECT * FROM renders WHERE {condition}"), values, read)
}

fn read(row: &Row) -> Result<Active> {
    let message: Option<String> = row.get("message")?;
    let stage = match row.get::<_, String>("state")?.as_str() {
        // Only the whole line can say which place.
        "queued" => Stage::Queued { place: 0 },
        "running" => STARTING,
        "done" => {
            let chunks = Chunks { drawn: row.get("drawn")?, reused: row.get("reused")? };
            Stage::Done(Finished { frames: row.get("frames")?, chunks, notice: message })
        }
        "cancelled" => Stage::Cancelled,
        _ => Stage::Failed { why: message.unwrap_or_default() },
    };
    let render = Render {
        id: row.get("id")?,
        episode: row.get("episode")?,
        quality: if row.get("preview")? { Quality::Preview } else { Quality::Full },
        created_at: row.time("created_at")?,
        stage,
    };
    Ok(Active {
        show: ShowKey { owner: row.get("owner")?, show: row.get("show")? },
        person: row.get("person")?,
        render,
        runner: row.get("runner")?,
        started_at: row.optional_time("started_at")?,
    })
}

/// Those under way, then those that wait, in their order.
pub fn active(db: &Connection) -> Result<Vec<Active>> {
    select(db, "state IN ('running', 'queued') ORDER BY state DESC, rank", []).map(line::arrange)
}

/// How long the episode was when it was last rendered, if it has been.
pub fn last_frames(db: &Connection, show: &ShowKey, episode: &str) -> Result<Option<u32>> {
    let sql =
        "SELECT frames FROM renders WHERE owner = ? AND show = ? AND episode = ? AND state = 'done' ORDER BY turn DESC";
    db.first(sql, params![show.owner, show.show, episode], |row| row.get(0))
}

pub fn untold(db: &Connection) -> Result<Vec<Active>> {
    select(db, "untold ORDER BY turn", [])
}

pub fn note_told(db: &Connection, id: &RenderId) -> Result<()> {
    db.run("UPDATE renders SET untold = 0 WHERE id = ?", [id])
}

pub fn start(db: &Connection, id: &RenderId, now: Timestamp) -> Result<()> {
    let sql = "UPDATE renders SET state = 'running', started_at = coalesce(started_at, ?) WHERE id = ?";
    db.run(sql, params![now.as_second(), id])
}

pub fn send_to_back(db: &Connection, id: &RenderId) -> Result<()> {
    db.run(&format!("UPDATE renders SET state = 'queued', rank = {LAST_RANK} WHERE id = ?"), [id])
}

/// Newest first.
pub fn of_show(db: &Connection, show: &ShowKey) -> Result<Vec<Render>> {
    let found = select(db, "owner = ? AND show = ? ORDER BY turn DESC", params![show.owner, show.show])?;
    let line = if found.iter().any(line::is_waiting) { active(db)? } else { Vec::new() };
    let placed =
        |found: Active| line.iter().find(|it| it.render.id == found.render.id).unwrap_or(&found).render.clone();
    Ok(found.into_iter().map(placed).collect())
}

pub fn add(db: &Connection, show: &ShowKey, call: &Enqueue, now: Timestamp) -> Result<RenderId> {
    let id = RenderId::random();
    db.run(
        &format!(
            "INSERT INTO renders (id, owner, show, person, episode, preview, runner, created_at, rank)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, {LAST_RANK})"
        ),
        params![
            id,
            show.owner,
            show.show,
            call.person,
            call.episode,
            call.quality == Quality::Preview,
            call.runner,
            now.as_second()
        ],
    )?;
    db.run(
        "DELETE FROM renders WHERE state NOT IN ('queued', 'running') AND turn IN
         (SELECT turn FROM renders WHERE owner = ? AND show = ? ORDER BY turn DESC LIMIT -1 OFFSET ?)",
        params![show.owner, show.show, KEPT],
    )?;
    Ok(id)
}

pub fn set_stage(db: &Connection, id: &RenderId, stage: &Stage) -> Result<()> {
    let (state, message) = match stage {
        Stage::Queued { .. } => ("queued", None),
        Stage::Voicing { .. } | Stage::Drawing { .. } => ("running", None),
        Stage::Done(finished) => ("done", finished.notice.as_ref()),
        Stage::Failed { why } => ("failed", Some(why)),
        Stage::Cancelled => ("cancelled", None),
    };
    db.run(
        "UPDATE renders SET state = ?1, message = ?2, untold = ?1 NOT IN ('queued', 'running') WHERE id = ?3",
        params![state, message, id],
    )?;
    if let Stage::Done(Finished { frames, chunks, .. }) = stage {
        let values = params![frames, chunks.drawn, chunks.reused, id];
        db.run("UPDATE renders SET frames = ?, drawn = ?, reused = ? WHERE id = ?", values)?;
    }
    Ok(())
}

/// A render that was under way when we stopped keeps its turn, and its finished chunks.
pub fn requeue_interrupted(db: &Connection) -> Result<()> {
    db.run("UPDATE renders SET state = 'queued' WHERE state = 'running'", [])
}

pub fn forget_show(db: &Connection, show: &ShowKey) -> Result<Vec<RenderId>> {
    let sql = "DELETE FROM renders WHERE owner = ? AND show = ? RETURNING id";
    db.all(sql, params![show.owner, show.show], |row| row.get(0))
}

pub fn forget(db: &Connection, id: &RenderId) -> Result<()> {
    db.run("DELETE FROM renders WHERE id = ?", [id])
}

/// One that was under way waits again, and keeps its rank.
pub fn rekey(db: &Connection, from: &ShowKey, to: &ShowKey) -> Result<Vec<RenderId>> {
    let sql = "UPDATE renders SET owner = ?, show = ?, state = iif(state = 'running', 'queued', state) WHERE owner = ? AND show = ? RETURNING id";
    db.all(sql, params![to.owner, to.show, from.owner, from.show], |row| row.get(0))
}
