//! The page that a player sees, as plain data.

use indexmap::IndexMap;
use serde::Serialize;

use super::knowledge::Knowledge;
use super::{Accounts, CardGroup, Menu, Playthrough, Surroundings};
use crate::Story;
use crate::clock::Minute;
use crate::grammar::capitalised;
use crate::perception::Grasp;
use crate::prose::Prose;
use crate::record::{Notice, Passage};
use crate::state::Ending;
use crate::world::{Label, Travel};

/// A paragraph takes no further Events once it has this many bytes.
const FULL_PARAGRAPH: usize = 240;

/// The time is given in the story no more often than this.
const STAMP_INTERVAL: Minute = 10;

/// What stays the same through a story.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cover {
    /// The world's [`identity`](super::identity), under which to keep its saves.
    pub identity: String,
    /// The world's title.
    pub title: String,
    /// "By" and the author's name, if she gave one.
    pub byline: Option<String>,
    /// The picture above the title, by the name that the world gives it.
    pub picture: Option<String>,
    /// The introduction to show before the story.
    pub blurb: Prose,
    /// "You are Nora.", unless the blurb has said so.
    pub playing: Option<String>,
    /// What to show after the story.
    pub credits: Prose,
    /// The names of the world's listed Endings, as [`EndingView::name`] would give them.
    pub endings: Vec<String>,
    /// Whether the world lets her take choices back.
    pub allows_undo: bool,
    /// By [`Label::key`].
    pub labels: IndexMap<&'static str, String>,
}

/// Everything to draw at this point in the story.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The story so far, as she perceived it.
    pub story: Vec<Block>,
    /// How many choices she has made.
    pub turn: usize,
    /// Where she is, and what is around her.
    pub scene: Option<Surroundings>,
    /// Her choices, unless the story is over.
    pub menu: Option<Menu>,
    /// What she knows of people, places and things.
    pub journal: Vec<CardGroup>,
    /// What she has seen and been told, once there is any.
    pub accounts: Option<Accounts>,
    /// Set once the story is over.
    pub ending: Option<EndingView>,
    /// Whether [`Action::Undo`](super::Action::Undo) would do anything.
    pub can_undo: bool,
}

/// One Event, or several that run on as a paragraph.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Block {
    /// The Stage that she has just come to.
    pub heading: Option<String>,
    /// The time of day, if the world has a clock and a while has passed since it was last given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The picture above the text, by the name that the world gives it.
    pub picture: Option<String>,
    /// The sound to play when the text first shows.
    pub sound: Option<String>,
    /// The text.
    pub prose: Prose,
    /// How many choices she had made by then.
    pub turn: usize,
    /// The tags of a conversation's line, for a game to act on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

/// How the story ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EndingView {
    /// What the author called this ending.
    pub name: Option<String>,
    /// The last thing that she reads. It may be empty.
    pub text: Prose,
    /// By the name that the world gives it.
    pub picture: Option<String>,
}

impl EndingView {
    fn of(story: &Story) -> Option<Self> {
        let listed = story.listed_ending().map(|it| &story.program().world().endings[it.index]);
        let name = match story.ending()? {
            Ending::Named(name) => ending_title(name),
            _ => None,
        };
        Some(Self {
            name,
            text: story.ending_text(story.facts().protagonist).unwrap_or_default(),
            picture: listed.and_then(|it| it.picture.clone()),
        })
    }
}

fn ending_title(name: &str) -> Option<String> {
    (!name.trim().is_empty()).then(|| capitalised(name))
}

impl Cover {
    /// The world's text for a button or a heading.
    pub fn label(&self, label: Label) -> &str {
        &self.labels[label.key()]
    }
}

impl Playthrough {
    /// The title page, and the labels.
    pub fn cover(&self) -> Cover {
        let program = self.story.program();
        let (world, presentation) = (program.world(), &program.world().presentation);
        let author = Some(world.author.trim()).filter(|author| !author.is_empty());
        let playing =
            self.protagonist.map(|it| presentation.fill(Label::Playing, &program.name(it)));
        Cover {
            identity: super::identity(world),
            title: world.title.clone(),
            byline: author.map(|author| presentation.fill(Label::By, author)),
            picture: presentation.look.cover.clone(),
            blurb: Prose::from_marked(&world.blurb),
            playing: playing.filter(|it| !world.blurb.contains(it.trim_end_matches('.'))),
            credits: Prose::from_marked(&world.credits),
            endings: (world.endings.iter())
                .filter(|it| it.name != Ending::Timeout.name())
                .filter_map(|it| ending_title(&it.name))
                .collect(),
            allows_undo: presentation.undo,
            labels: Label::ALL
                .iter()
                .map(|&it| (it.key(), presentation.label(it).into()))
                .collect(),
        }
    }

    /// What to show now.
    pub fn view(&self) -> View {
        let knowledge = Knowledge::of(&self.story);
        View {
            story: blocks(&self.story),
            turn: self.story.record().choices.len(),
            scene: knowledge.as_ref().and_then(Knowledge::surroundings),
            menu: self.menu(),
            journal: knowledge.as_ref().map(Knowledge::journal).unwrap_or_default(),
            ending: EndingView::of(&self.story),
            accounts: knowledge.as_ref().and_then(Knowledge::accounts),
            can_undo: self.can_undo(),
        }
    }
}

fn blocks(story: &Story) -> Vec<Block> {
    let (mut blocks, mut previous) = (Vec::<Block>::new(), None::<&Passage>);
    let passages = &story.record().passages;
    let mut notices = story.record().notices.iter().peekable();
    let (program, mut next_stamp) = (story.program(), 0);
    for (position, passage) in passages.iter().enumerate() {
        while let Some(notice) = notices.next_if(|it| it.passages <= position) {
            blocks.push(notice_block(notice));
            previous = None;
        }
        let heading = passage.heading.clone();
        let [picture, sound] = super::media::of(story, passage, previous);
        let minute = story.history()[passage.event].sentence.minute;
        let time = (program.clock().start.is_some() && minute >= next_stamp && !passage.is_hearsay)
            .then(|| {
                next_stamp = minute + STAMP_INTERVAL;
                program.time_of_day(minute)
            });
        let stands_apart =
            time.is_some() || heading.is_some() || picture.is_some() || sound.is_some();
        match blocks.last_mut().zip(previous) {
            Some((block, previous))
                if !stands_apart && runs_on(story, &block.prose, previous, passage) =>
            {
                block.prose.run_on(&passage.prose);
            }
            _ => blocks.push(Block {
                heading,
                time,
                picture,
                sound,
                prose: passage.prose.clone(),
                turn: passage.choices,
                tags: passage.tags.clone(),
            }),
        }
        previous = Some(passage);
    }
    blocks.extend(notices.map(notice_block));
    blocks
}

fn notice_block(notice: &Notice) -> Block {
    Block { prose: notice.prose.clone(), turn: notice.choices, ..Block::default() }
}

/// Whether a passage belongs in the paragraph before it: one Actor carries on, or people come and go.
/// Each speaker has a paragraph of her own.
fn runs_on(story: &Story, paragraph: &Prose, previous: &Passage, next: &Passage) -> bool {
    // Where a paragraph breaks must not tell a claim from an Event. A save may hold claims even
    // though its world no longer makes any.
    let may_be_claim =
        |it: &Passage| it.is_hearsay && (story.program().uses_belief() || it.event.is_claim());
    if may_be_claim(previous) || may_be_claim(next) {
        return false;
    }
    let [before, after] = [previous, next].map(|it| &story.history()[it.event].sentence);
    let travels = |verb| story.program().verb(verb).travel != Travel::Stays;
    let is_narration = |prose: &Prose| !prose.has_speech() && !prose.as_str().contains('\n');
    let answers = after.cause == Some(previous.event);
    // A shared paragraph would hint at who did what she only half perceived.
    previous.choices == next.choices
        && [previous, next].iter().all(|it| story.history()[it.event].line().is_none())
        && previous.grasp.min(next.grasp) == Grasp::Whole
        && paragraph.as_str().len() < FULL_PARAGRAPH
        && paragraph.as_str().ends_with(['.', '!', '?'])
        && is_narration(paragraph)
        && is_narration(&next.prose)
        && (answers
            || before.subject == after.subject
            || (travels(before.verb) && travels(after.verb)))
}
