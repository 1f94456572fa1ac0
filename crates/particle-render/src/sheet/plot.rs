//! Each emitter's live count over time, with a legend.

use super::{ALERT, BRIGHT, DIM, LINE, MARGIN, WIDTH, at};
use crate::Preview;
use crate::picture::{Picture, Rgba};
use crate::survey::Count;
use crate::text::{Font, legible, ticks};
use glam::Vec2;

/// The least height of the area that holds the curves.
const LEAST_HEIGHT: u32 = 150;
/// Room on the left for counts.
const GUTTER: u32 = 60;
/// The width of one entry of the legend, in pixels.
const LEGEND_WIDTH: u32 = 366;
/// The letters in one entry of the legend.
const LEGEND_LETTERS: usize = 32;

const PANEL: Rgba = [34, 35, 41, 255];
const RULE: Rgba = [150, 155, 170, 50];
const UNNAMED: Rgba = [130, 134, 145, 255];
const COLORS: [Rgba; 10] = [
    [255, 160, 50, 255],
    [80, 190, 255, 255],
    [110, 225, 110, 255],
    [255, 110, 190, 255],
    [250, 235, 90, 255],
    [175, 140, 255, 255],
    [255, 90, 80, 255],
    [70, 230, 210, 255],
    [235, 235, 235, 255],
    [190, 150, 110, 255],
];
/// Each colour serves twice, solid and dashed. One entry of the legend is kept for the rest.
const NAMED: usize = 2 * COLORS.len() - 1;

struct Series {
    emitter: usize,
    /// The top of its curve.
    peak: u32,
    color: Rgba,
    dashed: bool,
}

pub(super) struct Plot<'a> {
    preview: &'a Preview,
    counts: &'a [Count],
    /// Where it starts on the sheet.
    left: u32,
    /// Those in the legend, in the system's order.
    named: Vec<Series>,
    unnamed: Vec<Series>,
}

impl<'a> Plot<'a> {
    pub fn new(preview: &'a Preview, left: u32) -> Self {
        let counts = &preview.survey().counts;
        let series = |emitter| {
            let peak = counts.iter().map(|count| count.live[emitter]).max().unwrap_or(0);
            Series { emitter, peak, color: UNNAMED, dashed: false }
        };
        let mut named: Vec<_> = (0..preview.playback.effect.system().emitters.len()).map(series).collect();
        named.sort_by_key(|series| (!preview.playback.shows(series.emitter), std::cmp::Reverse(series.peak)));
        let unnamed = named.split_off(named.len().min(NAMED));
        named.sort_by_key(|series| series.emitter);
        for (index, series) in named.iter_mut().enumerate().filter(|(_, series)| preview.playback.shows(series.emitter))
        {
            series.color = COLORS[index % COLORS.len()];
            series.dashed = index >= COLORS.len();
        }
        Self { preview, counts, left, named, unnamed }
    }

    /// That of each emitter.
    pub fn colors(&self) -> Vec<Rgba> {
        let mut colors = vec![UNNAMED; self.named.len() + self.unnamed.len()];
        self.named.iter().for_each(|series| colors[series.emitter] = series.color);
        colors
    }

    pub fn least_height(&self) -> u32 {
        let entries = self.named.len() + self.unnamed.len().min(1);
        LEAST_HEIGHT + (2 + (entries as u32).div_ceil(self.legend_columns())) * LINE + 12
    }

    fn legend_columns(&self) -> u32 {
        (WIDTH - MARGIN - self.left) / LEGEND_WIDTH
    }

    /// Fills the sheet from `top` down. `moments` are the times of the tiles.
    pub fn draw(&self, sheet: &mut Picture, top: u32, moments: &[f64]) {
        let peaks = self.named.iter().map(|series| series.peak).filter(|&peak| peak > 0);
        let (least, most) = (peaks.clone().min().unwrap_or(1), peaks.max().unwrap_or(1));
        let height = sheet.height - MARGIN - top - self.least_height() + LEAST_HEIGHT;
        let axes = Axes {
            corner: at(self.left + GUTTER, top + LINE + 4),
            extent: at(WIDTH - MARGIN - self.left - GUTTER, height),
            end_ms: self.counts.last().map_or(1.0, |count| count.time_ms),
            most: most as f32 * 1.08,
            sqrt_scale: most > 25 * least,
        };
        self.title(sheet, top, axes.sqrt_scale);
        axes.draw(sheet);
        let duration_ms = f64::from(self.preview.playback.frames.duration_ms);
        if axes.end_ms > duration_ms {
            let edge = axes.place(duration_ms, axes.most);
            sheet.rectangle(edge, axes.corner + axes.extent - edge, RULE);
            sheet.line([edge, edge + Vec2::Y * axes.extent.y], 2.0, DIM);
        }
        for &moment in moments {
            let foot = axes.place(moment, axes.most);
            sheet.line([foot, foot + Vec2::Y * 8.0], 2.0, BRIGHT);
        }
        for series in &self.unnamed {
            self.curve(sheet, &axes, series, 0.0);
        }
        for (index, series) in self.named.iter().enumerate() {
            // Curves with the same peak are drawn a little apart, or equal bursts would hide each other.
            let twins = self.named[..index].iter().filter(|other| other.peak == series.peak).count();
            self.curve(sheet, &axes, series, (twins % 4) as f32 * 2.0);
        }
        self.legend(sheet, top + 2 * LINE + height + 12);
    }

    fn title(&self, sheet: &mut Picture, top: u32, sqrt_scale: bool) {
        let total = |count: &Count| count.live.iter().sum::<u32>();
        let peaks = &self.preview.survey().peaks;
        let frames = self.preview.playback.frames;
        let scale = if sqrt_scale { ", square-root scale" } else { "" };
        let title = match peaks.total {
            0 => "Live: none in any frame".to_owned(),
            most => format!("Live{scale}: peak {most} at {:.0} ms", frames.time_ms(peaks.frame)),
        };
        sheet.text(&title, at(self.left, top), Font::LARGE, BRIGHT);

        let left = self.counts.iter().find(|count| count.time_ms == f64::from(frames.duration_ms)).map_or(0, total);
        if left > 0 && !frames.looping {
            let text = format!("{left} outlive the end");
            sheet.text(&text, at(WIDTH - MARGIN, top) - Vec2::X * Font::LARGE.measure(&text).x, Font::LARGE, DIM);
        }
    }

    fn curve(&self, sheet: &mut Picture, axes: &Axes, series: &Series, lift: f32) {
        let place = |count: &Count| axes.place(count.time_ms, count.live[series.emitter] as f32) - Vec2::Y * lift;
        for pair in self.counts.windows(2).filter(|pair| pair.iter().any(|count| count.live[series.emitter] > 0)) {
            stroke(sheet, [place(&pair[0]), place(&pair[1])], series);
        }
    }

    /// The most that a frame holds, which is what `render` reports. The curve may rise higher between frames.
    fn frame_peak(&self, series: &Series) -> u32 {
        self.preview.survey().peaks.emitters[series.emitter]
    }

    fn legend(&self, sheet: &mut Picture, top: u32) {
        let emitters = &self.preview.playback.effect.system().emitters;
        let named = self.named.iter().map(|series| {
            let note = match self.frame_peak(series) {
                0 if series.peak == 0 => " none born".to_owned(),
                0 => " in no frame".to_owned(),
                peak => format!(" peak {peak}"),
            };
            (series, legible(&emitters[series.emitter].name, LEGEND_LETTERS - note.len()), note)
        });
        let rest = self.unnamed.iter().max_by_key(|series| self.frame_peak(series)).map(|largest| {
            (largest, format!("{} more", self.unnamed.len()), format!(" peak {} or less", self.frame_peak(largest)))
        });
        for ((series, name, note), index) in named.chain(rest).zip(0..) {
            let (column, row) = (index % self.legend_columns(), index / self.legend_columns());
            let corner = at(self.left + column * LEGEND_WIDTH, top + row * LINE);
            for y in [9.0, 11.0] {
                stroke(sheet, [corner + Vec2::new(0.0, y), corner + Vec2::new(28.0, y)], series);
            }
            sheet.text(&name, corner + Vec2::X * 34.0, Font::LARGE, series.color);
            let color = if self.frame_peak(series) == 0 { ALERT } else { DIM };
            sheet.text(&note, corner + Vec2::X * (34.0 + Font::LARGE.measure(&name).x), Font::LARGE, color);
        }
    }
}

fn stroke(sheet: &mut Picture, [from, to]: [Vec2; 2], series: &Series) {
    let run = (to - from).abs();
    let pieces = if series.dashed { run.max_element().ceil().max(1.0) } else { 1.0 };
    for piece in 0..pieces as u32 {
        let ends = [piece, piece + 1].map(|end| from.lerp(to, end as f32 / pieces));
        if !series.dashed || ends[0][run.max_position()] % 12.0 < 7.0 {
            sheet.line(ends, 2.0, series.color);
        }
    }
}

struct Axes {
    corner: Vec2,
    extent: Vec2,
    end_ms: f64,
    most: f32,
    /// Heights go by the square root, so that one flash shows beside a thousand sparks.
    sqrt_scale: bool,
}

impl Axes {
    fn place(&self, time_ms: f64, live: f32) -> Vec2 {
        let height = if self.sqrt_scale { (live / self.most).sqrt() } else { live / self.most };
        self.corner + self.extent * Vec2::new((time_ms / self.end_ms) as f32, 1.0 - height)
    }

    fn draw(&self, sheet: &mut Picture) {
        sheet.rectangle(self.corner, self.extent, PANEL);
        let small = ticks(0.0, self.most / 8.0, 2.0).filter(|_| self.sqrt_scale);
        let mut last_y = f32::MAX;
        for live in small.chain(ticks(0.0, self.most, 5.0)).filter(|live| live.fract() == 0.0) {
            let start = self.place(0.0, live).floor();
            let text = live.abs().to_string();
            if start.y < last_y - 20.0 {
                sheet.rectangle(start, Vec2::new(self.extent.x, 1.0), RULE);
                sheet.text(
                    &text,
                    start - Font::LARGE.measure(&text) * Vec2::new(1.0, 0.5) - Vec2::X * 6.0,
                    Font::LARGE,
                    DIM,
                );
                last_y = start.y;
            }
        }
        for time_ms in ticks(0.0, self.end_ms as f32, self.extent.x / 125.0) {
            let foot = self.place(time_ms.into(), 0.0).floor();
            let text = format!("{} ms", time_ms.abs());
            let width = Font::LARGE.measure(&text).x;
            sheet.rectangle(Vec2::new(foot.x, self.corner.y), Vec2::new(1.0, self.extent.y + 4.0), RULE);
            let left = (foot.x - width / 2.0).min(WIDTH as f32 - width - 4.0);
            sheet.text(&text, Vec2::new(left, foot.y + 6.0), Font::LARGE, DIM);
        }
    }
}
