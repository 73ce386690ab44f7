//! The `greenroom` program: the editor, and the commands that need no window.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
