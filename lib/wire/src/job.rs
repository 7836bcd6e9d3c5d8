//! Talking to `rwd-job`. The supervisor fixes which task a job runs; its details come on the job's link.

use serde::{Deserialize, Serialize};

use crate::render::{Finished, Quality};
use crate::show::Person;
use crate::{RenderId, ShowId};

pub const JOB_LIMIT: usize = 8 * 1024;

/// Fills a new show with the demo. Answered with the show's title.
#[derive(Debug, Serialize, Deserialize)]
pub struct InitTask {
    pub show: ShowId,
    pub author: Person,
}

/// Answered with [`RenderNews`] until it is done or has failed.
#[derive(Debug, Serialize, Deserialize)]
pub struct RenderTask {
    pub render: RenderId,
    pub episode: String,
    pub quality: Quality,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum RenderNews {
    Voicing { lines: u32, total: u32 },
    Drawing { frames: u32, total: u32 },
    Done(Finished),
    Failed(String),
}
