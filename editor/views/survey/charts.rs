//! How a survey's stories ended, and how long they were.

use egui::Ui;
use egui_plot::{Bar, BarChart, uniform_grid_spacer};
use greenroom_authoring::survey::{Example, Survey, Tally};
use greenroom_engine::world::{Field, ItemKind};

use super::report::SurveyReport;
use super::shares::{Share, visible_rows};
use crate::Cx;
use crate::ui::widgets;

const MAX_BARS: usize = 40;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport, before: Option<&SurveyReport>) {
    let survey = &report.survey;
    widgets::section(ui, "Endings", "by their share of stories");
    let mut endings: Vec<_> = survey.endings.iter().map(|(it, tally)| (it.name(), tally)).collect();
    let (listed, never) = (report.program.world().names(ItemKind::Ending), Tally::default());
    endings.extend(listed.filter(|name| survey.ending(name).is_none()).map(|name| (name, &never)));
    endings.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.stories));
    let key = |row: usize| endings[row].0;
    visible_rows(ui, endings.len(), key, |ui, row| {
        let (name, tally) = endings[row];
        let before = before.map(|SurveyReport { survey, .. }| {
            survey.ending(name).map_or(0.0, |tally| survey.share(tally))
        });
        let place = report.program.find(ItemKind::Ending, name).map(|it| it.field(Field::Name));
        Share { name, tally, before, place, depth: 0 }.show(ui, cx, report);
    });

    let [shortest, median, longest] = [0.0, 0.5, 1.0].map(|share| survey.length_at(share));
    let was = before.map(|old| old.survey.length_at(0.5)).filter(|&was| was != median);
    let was = was.map(|was| format!(" (it was {was})")).unwrap_or_default();
    let range = format!("{shortest} to {longest} Events, median {median}{was}");
    widgets::section(ui, "Lengths", &range);
    if let Some(moment) = histogram(ui, cx, survey, longest / MAX_BARS + 1) {
        super::rehearse(cx, survey.stand_in, moment);
    }
    ui.weak("Click a bar to rehearse a story of that length.");
}

/// Returns a story of the length that was clicked.
fn histogram(ui: &mut Ui, cx: &Cx, survey: &Survey, step: usize) -> Option<Example> {
    let tallies = |bar: usize| survey.lengths.range(bar * step..(bar + 1) * step).map(|it| it.1);
    let bars = (0..=MAX_BARS).filter_map(|bar| {
        let stories: u64 = tallies(bar).map(|tally| tally.stories).sum();
        let middle = (bar as f64 + 0.5) * step as f64;
        (stories > 0).then(|| Bar::new(middle, stories as f64).width(step as f64 * 0.9))
    });
    let chart = BarChart::new("Stories", bars.collect()).color(cx.theme.accent);
    let chart = chart.element_formatter(Box::new(|bar, _| {
        format!("About {:.0} Events\nStories: {}", bar.argument.floor(), bar.value)
    }));
    let plot = widgets::chart("lengths", cx.theme)
        .height(170.0)
        .x_grid_spacer(uniform_grid_spacer(move |_| [10.0 * step as f64; 3]))
        .show_axes([true, false])
        .show_grid([true, false]);
    let output = plot.show(ui, |plot| {
        plot.bar_chart(chart);
        plot.pointer_coordinate()
    });
    let clicked = output.inner.filter(|_| output.response.clicked())?;
    tallies(clicked.x as usize / step).find_map(|tally: &Tally| tally.example)
}
