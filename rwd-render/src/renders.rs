//! The `renders` table.

use jiff::Timestamp;
use rusqlite::{Connection, Params, Result, Row, params};
use rw_wire::render::{Active, Chunks, Enqueue, Finished, Quality, Render, Stage};
use rw_wire::{RenderId, ShowKey};

/// How many of a show's renders are remembered.
const KEPT: u32 = 100;

/// Where a render stands before its job has said anything.
pub const STARTING: Stage = Stage::Voicing { lines: 0, total: 0 };

fn select(db: &Connection, condition: &str, values: impl Params) -> Result<Vec<Active>> {
    let sql = format!(
        "SELECT *, (SELECT count(*) FROM renders ahead WHERE state = 'queued' AND turn <= renders.turn) AS place
         FROM renders WHERE {condition}"
    );
    db.prepare_cached(&sql)?.query_map(values, read)?.collect()
}

fn read(row: &Row) -> Result<Active> {
    let message: Option<String> = row.get("message")?;
    let stage = match row.get::<_, String>("state")?.as_str() {
        "queued" => Stage::Queued { place: row.get("place")? },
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
        created_at: rw_store::time(row.get("created_at")?),
        stage,
    };
    Ok(Active {
        show: ShowKey { owner: row.get("owner")?, show: row.get("show")? },
        person: row.get("person")?,
        render,
        started_at: row.get::<_, Option<i64>>("started_at")?.map(rw_store::time),
    })
}

pub fn waiting(db: &Connection) -> Result<Vec<Active>> {
    select(db, "state = 'queued' ORDER BY turn", [])
}

pub fn active(db: &Connection) -> Result<Vec<Active>> {
    select(db, "state IN ('running', 'queued') ORDER BY state DESC, turn", [])
}

pub fn untold(db: &Connection) -> Result<Vec<Active>> {
    select(db, "untold ORDER BY turn", [])
}

pub fn note_told(db: &Connection, id: &RenderId) -> Result<()> {
    db.execute("UPDATE renders SET untold = 0 WHERE id = ?", [id]).map(drop)
}

pub fn start(db: &Connection, id: &RenderId, now: Timestamp) -> Result<()> {
    db.execute("UPDATE renders SET state = 'running', started_at = ? WHERE id = ?", params![now.as_second(), id])
        .map(drop)
}

/// Newest first.
pub fn of_show(db: &Connection, show: &ShowKey) -> Result<Vec<Render>> {
    let found = select(db, "owner = ? AND show = ? ORDER BY turn DESC", params![show.owner, show.show])?;
    Ok(found.into_iter().map(|found| found.render).collect())
}

pub fn add(db: &Connection, show: &ShowKey, call: &Enqueue, now: Timestamp) -> Result<Render> {
    let id = RenderId::random();
    db.execute(
        "INSERT INTO renders (id, owner, show, person, episode, preview, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![
            id,
            show.owner,
            show.show,
            call.person,
            call.episode,
            call.quality == Quality::Preview,
            now.as_second()
        ],
    )?;
    db.execute(
        "DELETE FROM renders WHERE state NOT IN ('queued', 'running') AND turn IN
         (SELECT turn FROM renders WHERE owner = ? AND show = ? ORDER BY turn DESC LIMIT -1 OFFSET ?)",
        params![show.owner, show.show, KEPT],
    )?;
    select(db, "id = ?", [&id])?.pop().map(|found| found.render).ok_or(rusqlite::Error::QueryReturnedNoRows)
}

pub fn set_stage(db: &Connection, id: &RenderId, stage: &Stage) -> Result<()> {
    let (state, message) = match stage {
        Stage::Queued { .. } => ("queued", None),
        Stage::Voicing { .. } | Stage::Drawing { .. } => ("running", None),
        Stage::Done(finished) => ("done", finished.notice.as_ref()),
        Stage::Failed { why } => ("failed", Some(why)),
        Stage::Cancelled => ("cancelled", None),
    };
    db.execute(
        "UPDATE renders SET state = ?1, message = ?2, untold = ?1 NOT IN ('queued', 'running') WHERE id = ?3",
        params![state, message, id],
    )?;
    if let Stage::Done(Finished { frames, chunks, .. }) = stage {
        let values = params![frames, chunks.drawn, chunks.reused, id];
        db.execute("UPDATE renders SET frames = ?, drawn = ?, reused = ? WHERE id = ?", values)?;
    }
    Ok(())
}

/// A render that was under way when we stopped keeps its turn, and its finished chunks.
pub fn requeue_interrupted(db: &Connection) -> Result<()> {
    db.execute("UPDATE renders SET state = 'queued' WHERE state = 'running'", []).map(drop)
}

pub fn forget_show(db: &Connection, show: &ShowKey) -> Result<Vec<RenderId>> {
    db.prepare("DELETE FROM renders WHERE owner = ? AND show = ? RETURNING id")?
        .query_map(params![show.owner, show.show], |row| row.get(0))?
        .collect()
}

pub fn forget(db: &Connection, id: &RenderId) -> Result<()> {
    db.execute("DELETE FROM renders WHERE id = ?", [id]).map(drop)
}

/// One that was under way waits again, at the head of the line.
pub fn rekey(db: &Connection, from: &ShowKey, to: &ShowKey) -> Result<Vec<RenderId>> {
    let sql = "UPDATE renders SET owner = ?, show = ?, state = iif(state = 'running', 'queued', state) WHERE owner = ? AND show = ? RETURNING id";
    db.prepare(sql)?.query_map(params![to.owner, to.show, from.owner, from.show], |row| row.get(0))?.collect()
}
