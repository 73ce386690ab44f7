//! The page's colours, worked out once for the export and for the editor's preview.

mod colour;

use greenroom_engine::Problem;
use greenroom_engine::world::{Item, Label, Look, Presentation, Theme};

pub use colour::Colour;
use colour::READABLE;

/// Each theme, and its name.
pub const THEMES: [(Theme, &str); 5] = [
    (Theme::Paper, "Paper"),
    (Theme::Modern, "Modern"),
    (Theme::Typewriter, "Typewriter"),
    (Theme::Storybook, "Storybook"),
    (Theme::Midnight, "Midnight"),
];

/// A theme's paper, ink and accent.
fn theme_colours(theme: Theme, is_dark: bool) -> [Colour; 3] {
    let colours = match (theme, is_dark) {
        (Theme::Paper, false) => [0xf8f4ea, 0x241f1a, 0x1f6b45],
        (Theme::Paper, true) => [0x191816, 0xece6d8, 0x84d0a3],
        (Theme::Modern, false) => [0xffffff, 0x14181f, 0x1d4ed8],
        (Theme::Modern, true) => [0x0f131a, 0xe8ecf3, 0x8ab4ff],
        (Theme::Typewriter, false) => [0xeeeeea, 0x161616, 0xb3261e],
        (Theme::Typewriter, true) => [0x121212, 0xe2e2dc, 0xff8a7a],
        (Theme::Storybook, false) => [0xfff0e0, 0x3a2140, 0xb02a5c],
        (Theme::Storybook, true) => [0x261a33, 0xfbeadb, 0xffa98a],
        (Theme::Midnight, _) => [0x0a0d1a, 0xe4e0d4, 0xd9b45b],
    };
    colours.map(Colour::hex)
}

/// The colours of a page. Each is a CSS variable of the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub paper: Colour,
    /// Behind a choice.
    pub card: Colour,
    /// Behind a notice, or the choice under the pointer.
    pub wash: Colour,
    /// Lines and borders.
    pub rule: Colour,
    /// The newest text.
    pub ink: Colour,
    /// Text that she has read.
    pub read: Colour,
    /// Captions.
    pub faint: Colour,
    pub accent: Colour,
}

impl Palette {
    /// The colours for a reader who prefers light or dark. An author who chooses the paper or the
    /// ink has chosen for every reader.
    pub fn of(look: &Look, prefers_dark: bool) -> Self {
        let [paper, ink, accent] =
            [&look.paper, &look.ink, &look.accent].map(|it| Colour::parse(it));
        let is_dark = paper.map(Colour::is_dark).or(ink.map(|ink| !ink.is_dark()));
        let usual = match theme_colours(look.theme, is_dark.unwrap_or(prefers_dark)) {
            [paper, ..] if is_dark == Some(!paper.is_dark()) => theme_colours(Theme::Paper, false),
            colours => colours,
        };
        let (paper, accent) = (paper.unwrap_or(usual[0]), accent.unwrap_or(usual[2]));
        let (black, white) = (Colour([0; 3]), Colour([255; 3]));
        let card = paper.mix(white, if paper.is_dark() { 0.04 } else { 0.6 });
        let wash = paper.mix(accent, 0.1);
        // Moves a colour towards another, no further than it must to be read on every background.
        let readable = |from: Colour, to: Colour| {
            let mut steps = (0..20_u8).map(|step| from.mix(to, f32::from(step) / 20.0));
            let reads =
                |it: &Colour| [paper, card, wash].iter().all(|&on| it.contrast(on) >= READABLE);
            steps.find(reads).unwrap_or(to)
        };
        let strongest = if paper.is_dark() { white } else { black };
        let ink = ink.unwrap_or_else(|| readable(usual[1], strongest));
        Self {
            paper,
            card,
            wash,
            rule: paper.mix(ink, 0.15),
            ink,
            read: readable(ink.mix(paper, 0.23), ink),
            faint: readable(ink.mix(paper, 0.37), ink),
            accent: readable(accent, strongest),
        }
    }

    /// A CSS rule that sets the page's variables.
    pub(crate) fn to_css(self) -> String {
        let Self { paper, card, wash, rule, ink, read, faint, accent } = self;
        let scheme = if paper.is_dark() { "dark" } else { "light" };
        format!(
            ":root {{ color-scheme: {scheme}; --paper: {paper}; --card: {card}; --wash: {wash}; \
             --rule: {rule}; --ink: {ink}; --read: {read}; --faint: {faint}; --accent: {accent}; }}"
        )
    }
}

/// Colours that are misspelt or hard to read, a style sheet that asks for other files, and labels
/// that are not in the world's language.
pub(crate) fn warnings(presentation: &Presentation) -> Vec<Problem> {
    let look = &presentation.look;
    let warning = |field, message: &str| Problem::warning(Item::WORLD.field(field), message);
    let colours =
        [(Look::paper, &look.paper), (Look::ink, &look.ink), (Look::accent, &look.accent)];
    let misspelt =
        colours.into_iter().filter(|(_, it)| !it.is_empty() && Colour::parse(it).is_none());
    let mut warnings = Vec::from_iter(misspelt.map(|(field, text)| {
        warning(field, &format!("“{text}” is not a colour")).hint("Write it like #1f6b45.")
    }));
    let Palette { paper, ink, .. } = Palette::of(look, false);
    if ink.contrast(paper) < READABLE {
        let faint = warning(Look::ink, "this ink is hard to read on the page");
        warnings.push(faint.hint("Make one of the two lighter, and the other darker."));
    }
    let mut urls = look.style_sheet.split("url(").skip(1);
    let is_outside = |url: &str| {
        let url = url.trim_start_matches([' ', '"', '\'']);
        !url.starts_with("data:") && !url.starts_with(['#', '%'])
    };
    if urls.any(is_outside) || look.style_sheet.contains("@import") {
        let blocked = warning(Look::style_sheet, "the page cannot load other files");
        warnings.push(blocked.hint("Use a data: URL, or the Typeface and Cover above."));
    }
    let keys = Vec::from_iter(presentation.untranslated_labels().map(Label::key)).join(", ");
    if !keys.is_empty() {
        let message = format!("these labels are not in “{}”: {keys}", presentation.language.trim());
        let hint = "Players get English, a sign or a related label. Word them under Labels.";
        warnings.push(warning(Presentation::labels, &message).hint(hint));
    }
    warnings
}
