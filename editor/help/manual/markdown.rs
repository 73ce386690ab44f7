//! Markdown, read into the few kinds of block that the manual uses.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub enum Block {
    Heading(HeadingLevel, String),
    Paragraph(Text),
    /// An entry of a list, and how many lists it is inside. A later paragraph of it has no marker.
    ListItem {
        depth: usize,
        marker: String,
        text: Text,
    },
    Code(String),
    /// Rows of cells. The first row is the head.
    Table(Vec<Vec<Text>>),
    Picture {
        path: String,
        description: String,
    },
    /// A `<details>` element, which starts folded.
    Details {
        summary: String,
        blocks: Vec<Block>,
    },
}

pub type Text = Vec<Span>;

#[derive(Clone, Default)]
pub struct Span {
    pub words: String,
    pub is_strong: bool,
    pub is_italic: bool,
    pub is_code: bool,
    pub link: Option<String>,
}

impl Block {
    pub fn spans(&self) -> Vec<&Span> {
        match self {
            Self::Paragraph(text) | Self::ListItem { text, .. } => text.iter().collect(),
            Self::Table(rows) => rows.iter().flatten().flatten().collect(),
            Self::Details { blocks, .. } => blocks.iter().flat_map(Self::spans).collect(),
            Self::Heading(..) | Self::Code(_) | Self::Picture { .. } => Vec::new(),
        }
    }

    /// Its plain text, for searching.
    pub(super) fn words(&self) -> String {
        match self {
            Self::Heading(_, words) | Self::Code(words) => words.clone(),
            _ => self.spans().iter().flat_map(|span| [&span.words, " "]).collect(),
        }
    }
}

pub(crate) fn parse(source: &str) -> Vec<Block> {
    let mut builder = BlockBuilder::default();
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => builder.start(tag),
            Event::End(tag) => builder.end(tag),
            Event::Text(words) => builder.write(&words, false),
            Event::Code(words) => builder.write(&words, true),
            Event::Html(line) => builder.html(line.trim()),
            Event::SoftBreak => builder.write(" ", false),
            Event::HardBreak => builder.write("\n", false),
            _ => {}
        }
    }
    builder.blocks
}

#[derive(Default)]
struct BlockBuilder {
    blocks: Vec<Block>,
    text: Text,
    /// The style of the next span.
    style: Span,
    /// The open lists, each with its next number if it is ordered.
    lists: Vec<Option<u64>>,
    marker: String,
    rows: Vec<Vec<Text>>,
    picture: String,
    /// The summary of the open `<details>`, and the position of its first block.
    details: Option<(String, usize)>,
}

impl BlockBuilder {
    fn write(&mut self, words: &str, is_code: bool) {
        self.text.push(Span { words: words.into(), is_code, ..self.style.clone() });
    }

    fn html(&mut self, line: &str) {
        if let Some(summary) = line.strip_prefix("<details><summary>") {
            self.details = Some((summary.trim_end_matches("</summary>").into(), self.blocks.len()));
        } else if let Some((summary, start)) = self.details.take_if(|_| line == "</details>") {
            let blocks = self.blocks.split_off(start);
            self.blocks.push(Block::Details { summary, blocks });
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_italic = true,
            Tag::Link { dest_url, .. } => self.style.link = Some(dest_url.into_string()),
            Tag::Image { dest_url, .. } => {
                self.end_paragraph();
                self.picture = dest_url.into_string();
            }
            Tag::CodeBlock(_) => self.end_paragraph(),
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                self.marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}.", std::mem::replace(next, *next + 1)),
                    _ => "•".into(),
                };
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Emphasis => self.style.is_italic = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Heading(level) => self.end_plain(|title| Block::Heading(level, title)),
            TagEnd::CodeBlock => self.end_plain(|code| Block::Code(code.trim_end().into())),
            TagEnd::Image => {
                let path = std::mem::take(&mut self.picture);
                self.end_plain(|description| Block::Picture { path, description });
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.text));
                }
            }
            TagEnd::Table => self.blocks.push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {}
        }
    }

    fn end_plain(&mut self, block: impl FnOnce(String) -> Block) {
        self.blocks.push(block(self.text.drain(..).map(|span| span.words).collect()));
    }

    fn end_paragraph(&mut self) {
        if self.text.is_empty() {
            return;
        }
        let text = std::mem::take(&mut self.text);
        self.blocks.push(match self.lists.len() {
            0 => Block::Paragraph(text),
            depth => Block::ListItem { depth, marker: std::mem::take(&mut self.marker), text },
        });
    }
}
