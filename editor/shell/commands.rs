//! What each command does.

use egui::gui_zoom;
use greenroom_authoring::rehearsal::{Rehearsal, Until};

use super::dialogs::{export, history, new_world, packs, palette, shortcuts, start, texts};
use super::{Editor, files};
use crate::Command;
use crate::context::preferences::ScriptMode;
use crate::context::{View, clipboard, items};
use crate::fields::script_field;
use crate::views::problems;

pub(super) fn run(editor: &mut Editor, command: Command) {
    let cx = &mut editor.cx;
    match command {
        Command::New => new_world::show(cx),
        Command::Open => files::open(cx),
        Command::StartScreen => start::show(cx),
        Command::Save => files::save(cx),
        Command::SaveAs => files::save_as(cx),
        Command::Export => export::show(cx),
        Command::Play => editor.player.play(cx.world().protagonist.clone()),
        Command::OpenSave => crate::player::open_save(cx),
        Command::WriteTexts => texts::write(cx),
        Command::ApplyCorrections => texts::apply_corrections(cx),
        Command::ExportTranslation => texts::export_translation(cx),
        Command::EarlierVersions => files::show_versions(cx),
        Command::Recover => files::show_recovery(cx),
        Command::Quit => cx.egui.send_viewport_cmd(egui::ViewportCommand::Close),
        Command::Undo => items::undo(cx),
        Command::Redo => items::redo(cx),
        Command::History => cx.open_dialog(history::dialog),
        Command::Add => items::add_to_list(cx),
        Command::Rename => items::rename(cx),
        Command::Duplicate => items::duplicate(cx),
        Command::Copy => clipboard::copy_item(cx),
        Command::Paste => clipboard::paste_here(cx),
        Command::MoveUp => items::move_up(cx),
        Command::MoveDown => items::move_down(cx),
        Command::Delete => items::delete(cx),
        Command::AddLie => crate::context::dialogs::lie::show(cx),
        Command::AddPack => packs::add::show(cx),
        Command::SavePack => packs::save::show(cx),
        Command::Find | Command::Replace => {
            cx.navigation.show(View::Manuscript);
            cx.navigation.find_request = Some(command);
        }
        Command::FindUses => items::find_uses(cx),
        Command::Palette => palette::show(cx),
        Command::Back => cx.navigation.back(),
        Command::Forward => cx.navigation.forward(),
        Command::Problems => cx.navigation.show(View::Problems),
        Command::NextProblem => problems::go_to_next(cx),
        Command::SidePanel => super::panels::toggle_side_panel(cx),
        Command::ScriptsAsForms => script_field::prefer(cx, ScriptMode::Form),
        Command::ScriptsAsText => script_field::prefer(cx, ScriptMode::Text),
        Command::LightTheme => cx.egui.set_theme(egui::ThemePreference::Light),
        Command::DarkTheme => cx.egui.set_theme(egui::ThemePreference::Dark),
        Command::SystemTheme => cx.egui.set_theme(egui::ThemePreference::System),
        Command::ZoomIn => gui_zoom::zoom_in(&cx.egui),
        Command::ZoomOut => gui_zoom::zoom_out(&cx.egui),
        Command::ActualSize => cx.egui.set_zoom_factor(1.0),
        Command::NextTurn => cx.rehearsal.advance(Until::Turn),
        Command::NextEvent => cx.rehearsal.advance(Until::Event),
        Command::NextMinute => cx.rehearsal.advance(Until::Minute),
        Command::StepBack => cx.rehearsal.back(),
        Command::Run => cx.rehearsal.advance(Until::End),
        Command::Stop => cx.rehearsal.ask(Rehearsal::stop),
        Command::Restart => cx.rehearsal.restart(),
        Command::Manual => editor.manual.open(&cx.egui),
        Command::FirstScene => {
            if !editor.guide.resume(cx) {
                files::after_saving(cx, crate::help::guide::open_scene);
            }
        }
        Command::Shortcuts => cx.open_dialog(shortcuts::dialog),
    }
}
