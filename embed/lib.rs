//! The files that a web export is assembled from.

/// The page, with placeholders such as `{{title}}`.
pub const HTML: &str = include_str!("page/page.html");
/// Its style sheet. The export puts the colours before it.
pub const CSS: &str = concat!(include_str!("page/page.css"), include_str!("page/themes.css"));
/// The engine, as built by `wasm/rebuild`.
pub const GZIPPED_WASM: &[u8] = include_bytes!("page/engine.wasm.gz");
/// The licence notices of the page and of all that is in the engine, as listed by `wasm/notices`.
pub const NOTICES: &str = include_str!("page/notices.txt");

macro_rules! modules {
    ($($name:literal),*) => { [$(include_str!(concat!("page/", $name, ".js"))),*] };
}

/// The page's script: its modules as one, so that building Greenroom needs no bundler.
///
/// Each module imports only from those before it, with each `import` on one line, and no two
/// declare the same name.
pub fn script() -> String {
    let modules = modules!(
        "dom", "data", "engine", "storage", "shelf", "session", "labels", "notices", "assets",
        "sound", "dialog", "cards", "journal", "story", "scene", "menu", "finale", "saves",
        "tools", "scroll", "input", "main"
    );
    let lines = [include_str!("js/story.js")].into_iter().chain(modules).flat_map(str::lines);
    let lines = lines.filter(|line| !line.starts_with("import "));
    let code = Vec::from_iter(lines.map(|line| line.strip_prefix("export ").unwrap_or(line)));
    format!("\"use strict\";\n{{\n{}\n}}\n", code.join("\n"))
}
