//! The one list of views. It drives the rail, the side panel's tabs and the palette.

use egui::Ui;
use greenroom_engine::world::ItemKind;

use crate::Cx;
use crate::icons::Icon;

/// A view with its own state, which is made afresh for each world that is opened.
pub trait Page {
    /// Draws it in all the room that it is given. It does its own scrolling.
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx);

    /// Called at the start of every frame, whether or not it is showing.
    fn update(&mut self, _cx: &mut Cx) {}

    /// How many things in it want the author's attention. Its tab shows the number.
    fn alerts(&self) -> usize {
        0
    }
}

/// Where a view is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Rail,
    /// At the top of another view's list.
    Under(View),
    /// As a tab of the side panel.
    Side,
}

pub(crate) enum Content {
    /// A list of things, and the form of the one chosen.
    Things(&'static [ItemKind]),
    Page(fn() -> Box<dyn Page>),
}

const fn page<P: Page + Default + 'static>() -> Content {
    Content::Page(|| Box::<P>::default())
}

macro_rules! views {
    ($($name:ident: $title:literal, $icon:ident, $seat:expr, $content:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum View {
            $($name,)*
        }

        impl View {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn declaration(self) -> (&'static str, Icon, Seat, Content) {
                match self {
                    $(Self::$name => ($title, Icon::$icon, $seat, $content),)*
                }
            }
        }
    };
}

views! {
    World: "World", World, Seat::Rail, Content::Things(&[ItemKind::World]);
    Verbs: "Verbs", Verb, Seat::Rail, Content::Things(&[ItemKind::Verb]);
    VerbWeb: "Verb web", Web, Seat::Rail, page::<crate::maps::VerbWeb>();
    Habits: "Habits", Habit, Seat::Rail, Content::Things(&[ItemKind::Habit]);
    Actors: "Actors", Actor, Seat::Rail, Content::Things(&[ItemKind::Actor, ItemKind::Fate]);
    TraitGrid: "Trait grid", Grid, Seat::Under(View::Actors), page::<crate::grids::TraitGrid>();
    ViewGrid: "Who thinks what", Grid, Seat::Under(View::Actors), page::<crate::grids::ViewGrid>();
    Traits: "Traits", Trait, Seat::Rail, Content::Things(&[ItemKind::Trait]);
    Stages: "Stages", Stage, Seat::Rail, Content::Things(&[ItemKind::Stage]);
    StageMap: "Stage map", Map, Seat::Under(View::Stages), page::<crate::maps::StageMap>();
    Props: "Props", Prop, Seat::Rail, Content::Things(&[ItemKind::Prop]);
    Audiences: "Audiences", Audience, Seat::Rail, Content::Things(&[ItemKind::Audience]);
    Senses: "Senses", Senses, Seat::Rail, Content::Things(&[ItemKind::Material, ItemKind::Sense]);
    Containment: "What is in what", Container, Seat::Under(View::Senses),
        page::<crate::senses::Containment>();
    Outlook: "Who perceives what", Audience, Seat::Under(View::Senses),
        page::<crate::senses::OutlookView>();
    Logic: "Logic", Logic, Seat::Rail,
        Content::Things(&[ItemKind::Variable, ItemKind::Function, ItemKind::Quantifier]);

    Rehearsal: "Rehearsal", Play, Seat::Side, page::<crate::rehearsal::RehearsalPanel>();
    CastNow: "Cast now", Actor, Seat::Side, page::<crate::rehearsal::CastNow>();
    Survey: "Survey", Search, Seat::Side, page::<crate::survey::SurveyPanel>();
    Scenes: "Scenes", Check, Seat::Side, page::<crate::scenes::Scenes>();
    Problems: "Problems", Warning, Seat::Side, page::<crate::problems::ProblemList>();
}

impl View {
    pub fn title(self) -> &'static str {
        self.declaration().0
    }

    pub fn icon(self) -> Icon {
        self.declaration().1
    }

    pub fn seat(self) -> Seat {
        self.declaration().2
    }

    pub(crate) fn content(self) -> Content {
        self.declaration().3
    }

    /// The kinds of thing that it lists.
    pub fn kinds(self) -> &'static [ItemKind] {
        match self.content() {
            Content::Things(kinds) => kinds,
            Content::Page(_) => &[],
        }
    }

    /// The view on the rail that it is, or is under.
    pub fn on_rail(self) -> Self {
        match self.seat() {
            Seat::Under(view) => view,
            _ => self,
        }
    }

    pub fn seated(seat: Seat) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |view| view.seat() == seat)
    }

    /// The view that lists a kind of thing.
    pub fn listing(kind: ItemKind) -> Self {
        Self::ALL.iter().copied().find(|view| view.kinds().contains(&kind)).unwrap_or(Self::World)
    }
}
