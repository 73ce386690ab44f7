//! What scripts mean: checking them against a world, and running them against a story.
//!
//! The checker turns a syntax tree into [`Node`]s with every name resolved. The one evaluator,
//! [`Machine`], never changes a story: an effect is a value that the story applies afterwards.

mod builtins;
mod check;
mod machine;
mod node;
mod scope;
mod search;
mod value;
mod vocabulary;

pub use builtins::{Builtin, Shape, Usage, builtins};
pub use check::{Analysis, Reference, Referent};
pub(crate) use check::{Compiled, compile};
pub(crate) use machine::{Insight, Machine, Scratch};
pub use machine::{MAX_WORK, Run, Shown};
pub(crate) use node::{Node, Script};
pub use scope::{Context, Scope, This};
pub use value::{Failure, Outcome, PlanRef, Value};
pub(crate) use vocabulary::Vocabulary;
pub use vocabulary::{author_name, closest, normal_form, quote_name};
