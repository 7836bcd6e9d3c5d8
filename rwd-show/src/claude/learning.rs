//! Reading an episode for facts that later ones should agree with.

use rw_wire::Usd;
use rw_wire::keys::Vendor;
use rw_wire::model::Model;
use serde::Serialize;

use super::Question;
use super::briefing::Brief;
use crate::change::Change;
use crate::failure::Answer;
use crate::memory::{self, Fact, MAX_FACTS, Memory};
use crate::methods::Context;
use crate::methods::episodes::Episode;
use crate::parts::pretty;

const KEEPER: &str = include_str!("prompts/memory.md");
const FORMAT: &str = include_str!("prompts/memory.json");
/// About a feature film's.
const MAX_SCRIPT_BYTES: usize = 200_000;
const FACTS_AT_ONCE: usize = 20;

#[derive(Serialize)]
pub struct Learnt {
    facts: Vec<Fact>,
    usd: Usd,
}

pub async fn learn(context: &Context, Episode { episode }: Episode) -> Answer<Learnt> {
    context.door_to(Vendor::Anthropic)?;
    let (daemon, id) = (&context.daemon, episode.clone());
    let script = daemon.work(move |folder| Memory::of(folder).and_then(|_| Ok(folder.script(&id)?))).await?;
    daemon.ensure_room(0).await?;
    let script = &script[..script.floor_char_boundary(MAX_SCRIPT_BYTES)];
    let briefing = daemon.desk.run(Brief { proposals_of: None }).await?;
    let words = format!("{briefing}<episode id=\"{episode}\">\n{script}\n</episode>");
    let (instructions, format) = (&[KEEPER], Some(FORMAT));
    let question =
        Question { model: Model::Quick, instructions, words, max_tokens: 4000, format, episode: Some(&episode) };
    let (Memory { facts: found }, usd) = context.unless_stopped(context.ask_for(question)).await?;

    let saving = context.conclude(async move |context| {
        let mut memory = Memory::of(&context.daemon.folder)?;
        let known = memory.facts.len();
        for fact in found.into_iter().filter(Fact::is_fit).take(FACTS_AT_ONCE) {
            if !memory.facts.contains(&fact) && memory.facts.len() < MAX_FACTS {
                memory.facts.push(fact);
            }
        }
        let change = Change::new(format!("Remember {episode}")).writing(memory::FILE, pretty(&memory));
        let added = memory.facts.split_off(known);
        Ok(((!added.is_empty()).then_some(change), added))
    });
    Ok(Learnt { facts: saving.await?, usd })
}
