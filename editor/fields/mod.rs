//! Controls that edit the world, shared by the forms and the other views.

pub(crate) mod containment;
pub(crate) mod distances;
mod form;
mod name_field;
pub(crate) mod pickers;
pub(crate) mod prose_edit;
mod quick_fix;
pub mod script_field;
pub(crate) mod text_field;

pub use form::{Form, Row, changed_draft, edit_thing, show_problems_at, store};
pub(crate) use form::{fold_title, orphaned_entries, show_marks};
pub use name_field::NameField;
pub(crate) use quick_fix::fix_button;
