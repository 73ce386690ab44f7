//! Tests of the whole product: the command line and the window.

mod changing;
mod comfort;
mod forms;
mod window;
