//! How plans are stored, read back, shown and compared. It knows nothing of files or of class bytes.

mod binary;
mod diff;
mod error;
mod json;
mod outline;
mod read;
mod text;
mod text_diff;
mod trace;
mod unique_map;
mod wording;
mod write;

pub use diff::{PlanDiff, diff};
pub use error::PlanError;
pub use read::{StoredPlan, looks_like_plan, read_plan};
pub use text_diff::{fenced_diff, text_diff};
pub use trace::write_trace;
pub use write::{Format, write_plan};

/// The version of the stored forms. It goes up with any change that an older reader would misread.
const FORMAT_VERSION: u32 = 1;
