//! Lists a world's texts from the model's declarations, and reads and changes them by address.

use greenroom_engine::grammar::{capitalised, plural};
use greenroom_engine::ids::VerbId;
use greenroom_engine::syntax::Span;
use greenroom_engine::world::{
    Content, Edit, Ending, Field, FieldPath, Item, ItemKind, Label, Presentation, Site, Verb,
    Wording,
};
use greenroom_engine::{Program, World, weave};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Markup;

/// Where a text is in one state of a world.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextAddress {
    pub place: FieldPath,
    /// The innermost field, which in a row is not the place's.
    field: Field,
    /// The key of the map entry that it is in.
    key: String,
    /// How many earlier rows have a text with the same place, field and key.
    row: usize,
    /// Which of a conversation's lines of text it is, unless it is the whole page.
    line: Option<usize>,
}

impl TextAddress {
    fn of_label(label: Label) -> Self {
        let field = Presentation::labels;
        Self { place: Item::WORLD.field(field), field, key: label.key().into(), row: 0, line: None }
    }

    fn label(&self) -> Option<Label> {
        let labels = Label::ALL.iter().filter(|_| self.field == Presentation::labels);
        labels.copied().find(|label| label.key() == self.key)
    }

    /// The text that is there now.
    pub fn get<'w>(&self, world: &'w World) -> Option<&'w str> {
        let mut found = self.label().map(|label| world.presentation.label(label));
        visit(world, Some(self.place.item), |address, site| {
            found = found.or((address == *self).then_some(site.text));
            Edit::Keep
        });
        found
    }

    /// Which of a Verb's templates it is, if it is one.
    pub fn wording(&self) -> Option<Wording> {
        Wording::in_field(self.field).or((self.field == Verb::voices).then_some(Wording::Text))
    }

    fn title(&self) -> String {
        let info = self.field.info();
        let title = match self.wording() {
            Some(Wording::Menu) => "In the menu",
            Some(Wording::Clause) => "As a clause",
            Some(Wording::HalfPerceived) => "Half perceived",
            Some(Wording::HeardOf) => "Heard of",
            _ if self.field == Verb::voices => return format!("Voice of {}", self.key),
            _ if !self.key.is_empty() => &self.key,
            _ => info.spec.title.unwrap_or(info.name),
        };
        let (title, list) = (title.replace('_', " "), self.place.field.info());
        capitalised(&match self.place.field {
            Field::Entry(_, index) if self.key.is_empty() => format!("{title} {}", index + 1),
            _ if list == info => title,
            _ => {
                let list = list.spec.title.unwrap_or(list.name).replace('_', " ");
                let row = if self.row > 0 { format!(" {}", self.row + 1) } else { String::new() };
                format!("{list}{row}: {title}")
            }
        })
    }
}

/// A text that a player can meet.
#[derive(Clone, Debug)]
pub struct Text {
    pub address: TextAddress,
    /// What files call it: `Verb/accuse/menu_text`. It holds when things are added or reordered.
    pub id: String,
    /// The chapter that it is in: its Verb's category, or else its kind of thing.
    pub category: String,
    /// The name of the thing that it belongs to. It is blank for the world's own.
    pub owner: String,
    /// The Actor whose own text it is, if it is one Actor's.
    pub speaker: Option<String>,
    /// What its field is called.
    pub title: String,
    pub markup: Markup,
    pub text: String,
    /// Whether it is one of Greenroom's labels, which the author has not reworded.
    pub is_stock: bool,
}

impl Text {
    /// Whether the author wrote it.
    pub fn is_written(&self) -> bool {
        !self.is_stock && !self.text.trim().is_empty()
    }

    /// Whether [`Readings`](super::Readings) can say how it comes out.
    pub fn has_readings(&self) -> bool {
        self.address.wording().is_some() || self.address.field == Ending::text
    }

    /// Its owner and its field, as a reader would say them.
    pub fn describe(&self) -> String {
        let owner = if self.owner.is_empty() { &self.category } else { &self.owner };
        format!("{owner} › {}", self.title)
    }
}

/// Shows `edit` each text that a player can meet, blank or not, apart from the labels.
fn visit<'w>(
    world: &'w World,
    only: Option<Item>,
    mut edit: impl FnMut(TextAddress, &Site<'w>) -> Edit,
) -> Edit<World> {
    let mut rows = FxHashMap::<_, usize>::default();
    world.visit_with_blanks(only, |site| {
        let Site { place, field, key, .. } = *site;
        let is_text = matches!(
            site.content,
            Content::Label | Content::Prose | Content::Template | Content::Conversation
        );
        if !is_text || site.is_private || field == Presentation::labels {
            return Edit::Keep;
        }
        let seen = rows.entry((place, field, key)).or_default();
        *seen += 1;
        edit(TextAddress { place, field, key: key.into(), row: *seen - 1, line: None }, site)
    })
}

/// Every text, blank ones included, in reading order: the title page, the Verbs by category, the
/// other things by kind, and the labels.
pub fn texts(world: &World) -> Vec<Text> {
    let mut chapters = IndexMap::<(u8, String), Vec<Text>>::new();
    let mut uses_of_id = FxHashMap::<String, usize>::default();
    let mut add = |address: TextAddress, markup, text: &str, is_stock| {
        let (place, (rank, category)) = (address.place, chapter(world, &address));
        let trail = if place.item == Item::WORLD { Vec::new() } else { world.trail(place) };
        let (list, field) = (place.field.info().name, address.field.info().name);
        let steps = [list, if field == list { "" } else { field }, &address.key];
        let steps = trail.iter().map(|it| &**it).chain(steps).filter(|step| !step.is_empty());
        let mut id = steps.fold(place.item.kind.label().to_owned(), |id, step| id + "/" + step);
        let uses = uses_of_id.entry(id.clone()).or_default();
        *uses += 1;
        if *uses > 1 {
            id += &format!("#{uses}");
        }
        let (owner, title, text) = (trail.join(" › "), address.title(), text.into());
        let speaker = match address.field.content() {
            Content::Map(Content::Reference(ItemKind::Actor, _), _) => Some(address.key.clone()),
            _ => matches!(place.item.kind, ItemKind::Actor | ItemKind::Fate).then(|| owner.clone()),
        };
        let chapter = chapters.entry((rank, category.clone())).or_default();
        chapter.push(Text { address, id, category, owner, speaker, title, markup, text, is_stock });
    };
    visit(world, None, |address, site| {
        add(address, Markup::of(site.content), site.text, false);
        Edit::Keep
    });
    for &label in Label::ALL {
        let text = world.presentation.label(label);
        let is_stock = text == world.presentation.default_label(label);
        add(TextAddress::of_label(label), Markup::Label, text, is_stock);
    }
    chapters.sort_by_key(|(rank, _), _| *rank);
    chapters.into_values().flatten().collect()
}

/// The same, with each line of a conversation as a text of its own, so that whoever corrects or
/// translates it cannot change where it leads.
pub(super) fn texts_by_line(program: &Program) -> Vec<Text> {
    let split = |mut text: Text| {
        if text.markup != Markup::Conversation {
            return vec![text];
        }
        let page = std::mem::take(&mut text.text);
        let line = |(index, span): (usize, Span)| Text {
            address: TextAddress { line: Some(index), ..text.address.clone() },
            id: format!("{}/{}", text.id, index + 1),
            markup: Markup::Template,
            text: page[span.range()].into(),
            ..text.clone()
        };
        line_spans(program, text.address.place.item).into_iter().enumerate().map(line).collect()
    };
    texts(program.world()).into_iter().flat_map(split).collect()
}

/// Each template on a Verb's page. Only its type tells a choice's leading `{Cal}` from a condition.
fn line_spans(program: &Program, verb: Item) -> Vec<Span> {
    let page = program.conversation(VerbId::new(verb.index));
    let spans = page.into_iter().flat_map(|page| &page.lines).map(|line| line.text);
    spans.filter(|span| !span.range().is_empty()).collect()
}

/// The rank and the title of the chapter that a text is in.
fn chapter(world: &World, address: &TextAddress) -> (u8, String) {
    let item = address.place.item;
    match item.kind {
        ItemKind::World if address.field == Presentation::labels => (3, "Labels".into()),
        ItemKind::World => (0, "Title page".into()),
        ItemKind::Verb => match &*world.verbs[item.index].category {
            "" => (1, "Verbs".into()),
            category => (1, capitalised(category)),
        },
        kind => (2, capitalised(plural(2, kind.label()).trim_start_matches("2 "))),
    }
}

/// Changes some texts.
pub fn set_texts(world: &mut World, changes: impl IntoIterator<Item = (TextAddress, String)>) {
    let mut changes: IndexMap<_, _> = changes.into_iter().collect();
    for (label, text) in changes.iter().filter_map(|(at, text)| Some((at.label()?, text))) {
        let is_default = text == world.presentation.default_label(label);
        let labels = &mut world.presentation.labels;
        // A label that stands in the file stays there, so that a correction changes one line.
        if !is_default || labels.contains_key(label.key()) {
            labels.insert(label.key().into(), text.clone());
        }
    }
    let only = changes.first().filter(|_| changes.len() == 1).map(|(at, _)| at.place.item);
    let program = changes.keys().any(|at| at.line.is_some()).then(|| Program::new(world.clone()));
    let edit = |address: TextAddress, site: &Site| match changes.swap_remove(&address) {
        Some(text) => Edit::Replace(text),
        None if site.content == Content::Conversation => {
            let mut page = site.text.to_owned();
            let spans = program.as_ref().map(|it| line_spans(it, site.place.item));
            for (index, span) in spans.unwrap_or_default().into_iter().enumerate().rev() {
                let line = TextAddress { line: Some(index), ..address.clone() };
                if let Some(text) = changes.swap_remove(&line) {
                    page.replace_range(span.range(), &weave::escape(&text));
                }
            }
            if page == site.text { Edit::Keep } else { Edit::Replace(page) }
        }
        None => Edit::Keep,
    };
    if let Edit::Replace(changed) = visit(world, only, edit) {
        *world = changed;
    }
}
