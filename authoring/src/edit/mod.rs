//! Edits that must keep a world consistent: adding, renaming, deleting, sharing and pasting.
//!
//! These are plain functions with no interface. Whatever needs to know where a name is used goes
//! through `World::for_each_site` or `World::rewrite`.

mod arguments;
mod attendees;
mod clip;
mod connections;
mod defaults;
mod delete;
mod dependencies;
mod items;
mod lies;
mod names;
mod pack;
mod placing;
mod prose_names;
mod quick_fix;
mod references;
mod rename;
mod sense_names;
mod sharing;
mod stock_verbs;
mod ties;
mod uses;
mod voices;

pub(crate) use arguments::arguments;
pub use arguments::{move_parameter, move_socket};
pub use attendees::{EVERYONE, attendees, attendees_script};
pub use clip::{Clip, PasteError};
pub use connections::{Joint, add_opening, add_other_side, join};
pub use defaults::{
    DEFAULT_HABIT_CONDITION, Involvement, drop_default_limits, fit_object_to_name, new_option,
    new_socket, position_for_role, replan, word_of_this,
};
pub use delete::{change_trait_kind, delete};
pub use items::{add, duplicate, reorder};
pub use lies::{Lie, Listener, NamedLie, Occasion, Predicate, named_lies};
pub use names::{
    NameError, check_name, check_parameter_name, check_role_name, check_socket_name, fresh_name,
};
pub use pack::{Pack, PackImport, PackResult, TraitMatch};
pub use placing::{MoveError, change_prop_kind, check_move, move_thing, stage_around};
pub use prose_names::{excerpt, named_after, rename_in_names, rename_in_prose, uses_in_prose};
pub use quick_fix::apply_fix;
pub(crate) use quick_fix::has_role_for_told;
pub(crate) use rename::rename_all;
pub use rename::{rename, rename_parameter, rename_socket};
pub use sharing::{
    option_link, option_links, remove_unused_shared, role_body_mut, role_link, role_links, share,
    unshare,
};
pub use stock_verbs::{add_stock_verbs, lacks_stock_verbs};
pub use ties::{give_each_her_own, given_ties_mut, roles_by_tie, set_status, set_tied, tied};
pub use uses::{Target, Use, UseKind, uses};
pub use voices::{verbs_voiced_by, with_voices_from_text};
