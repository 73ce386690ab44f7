//! The part of the journal that lists what she saw and was told.

use egui::{Id, Ui};
use greenroom_engine::player::{AccountEntry, Accounts};

use crate::ui::story_style::StoryStyle;
use crate::ui::widgets;

/// Which part of the journal is showing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum JournalTab {
    #[default]
    Cards,
    ByTime,
    ByPerson,
}

/// Draws the journal's tabs, and the accounts if one of theirs is picked. Says whether it is.
pub(super) fn show(ui: &mut Ui, accounts: &Accounts, cards_title: &str) -> bool {
    let id = Id::unique("journal part");
    let mut part = ui.data(|data| data.get_temp::<JournalTab>(id)).unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        if widgets::tab(ui, part == JournalTab::Cards, cards_title).clicked() {
            part = JournalTab::Cards;
        }
        if widgets::tab(ui, part != JournalTab::Cards, &accounts.heading).clicked() {
            part = JournalTab::ByPerson;
        }
        ui.spacing_mut().item_spacing.x = 4.0;
        if part != JournalTab::Cards {
            ui.selectable_value(&mut part, JournalTab::ByPerson, &accounts.by_person);
            ui.selectable_value(&mut part, JournalTab::ByTime, &accounts.by_time);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, part));
    let entries = || accounts.entries.iter().enumerate();
    match part {
        JournalTab::Cards => return false,
        JournalTab::ByTime => entries().for_each(|(position, it)| entry(ui, ("", position), it)),
        JournalTab::ByPerson => {
            for person in &accounts.people {
                let hers = || entries().filter(|(_, it)| it.people.contains(person));
                let title = format!("{person} ({})", hers().count());
                widgets::fold(ui, id.with(person), &title, accounts.people.len() == 1, |ui| {
                    hers().for_each(|(position, it)| entry(ui, (person, position), it));
                });
            }
        }
    }
    true
}

fn entry(ui: &mut Ui, key: (&str, usize), entry: &AccountEntry) {
    widgets::virtualized(ui, ui.make_persistent_id(key), false, |ui| {
        let (style, gap) = (StoryStyle::of(ui), if entry.time.is_empty() { "" } else { " · " });
        ui.add_space(6.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let colour = if entry.is_told { style.accent } else { style.faint };
        style.text(13.0, colour).label(ui, &format!("{}{gap}{}", entry.time, entry.how));
        style.text(16.0, style.ink).paragraphs(ui, &entry.text);
    });
}
