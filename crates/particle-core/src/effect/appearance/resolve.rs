//! Makes an appearance from an emitter. What needs assets or tables is made once, and the numbers can be made again.

use super::{Appearance, Flipbook, Glow, Lives, Turn};
use crate::effect::assets::Assets;
use crate::effect::bolt::Bolt;
use crate::effect::curve::{Gradient, Keys, LookupTable, Ramp};
use crate::effect::form::{Aim, Hull, MeshLook, Orientation};
use crate::effect::lamp::Lamp;
use crate::effect::material::{Animation, MaterialParams, Scroll};
use crate::effect::strip::{Body, Pin, Profile, Ribbon};
use crate::math::{clamp_to_f32, micros};
use crate::model::{Blend, Emitter, Look};
use crate::sprites::{Builtin, Sprite};
use glam::Vec3;

/// The sprite of a trail, strip or beam that has none of its own.
const CROSS_SECTION: Sprite = Sprite::Builtin(Builtin::Ribbon);

/// The part of a ramp that colours a glow: that of the sprite's dim outer parts.
const GLOW_BRIGHTNESS: f64 = 0.3;

impl Appearance {
    /// Adds the sprites and materials that it needs to `assets`.
    pub fn new(emitter: &Emitter, planar: bool, lives: Lives, assets: &mut Assets) -> Self {
        let look = &emitter.particle;
        let material = &emitter.material;
        let body = match &emitter.beam {
            Some(beam) => Body::Beam(Bolt::new(beam, planar)),
            None if look.strip == Some(true) => Body::Joined,
            None if look.trail_only == Some(true) && look.trail_ms > Some(0.0) => Body::Hidden,
            None => Body::Billboard,
        };
        let own_sprite = match (look.sprite.as_deref(), look.ring_thickness) {
            (Some("ring"), Some(thickness)) => Some(Sprite::Named(format!("ring-{}", (thickness * 100.0).round()))),
            _ => named(&look.sprite),
        };
        let has_sprite = own_sprite.is_some();
        let sprite = assets.sprite(own_sprite.unwrap_or(if body.is_strip() { CROSS_SECTION } else { Sprite::Disc }));
        let map = named(&material.erode_map).unwrap_or(Sprite::Builtin(Builtin::Noise));
        let map = material.erode_curve.is_some().then(|| assets.sprite(map));
        let mesh = mesh_name(emitter, &body, planar).map(|name| MeshLook::new(name, emitter, assets));
        let glow = used(look.glow).map(|_| assets.sprite(Sprite::Builtin(Builtin::Soft)));
        let mut appearance = Self {
            size: LookupTable::new(Keys::new(look.size_curve.as_ref()), f32::MAX),
            opacity: LookupTable::new(Keys::new(look.opacity_curve.as_ref()), 1.0),
            gradient: Gradient::new(look.color_gradient.as_deref()),
            tinted: look.palette.as_ref().is_some_and(|palette| !palette.is_empty()) || emitter.extent.image_color,
            body,
            profile: Profile::new(look),
            sprite,
            has_sprite,
            map,
            animation: Animation::new(material, look.sprite_grid.is_some()),
            is_continuous: lives.continuous_cycle.is_some(),
            // Adding 0 turns −0 into 0, which sorts apart from it.
            layer: or(material.layer, 0.0) + 0.0,
            mesh,
            lamp: emitter.light.as_ref().and_then(Lamp::new),
            glow: glow.map(|sprite| Glow { sprite, ..Glow::default() }),
            is_beam_bound: emitter.binds("/beam"),
            lives,
            planar,
            ..Self::default()
        };
        appearance.add_materials(emitter, assets);
        appearance.update(emitter, &mut assets.materials);
        appearance.keeps_headings =
            appearance.is_stretched() || matches!(appearance.orientation, Some(Orientation { aim: Aim::Velocity, .. }));
        appearance
    }

    /// Gives it its material, and its ribbon with that one's.
    fn add_materials(&mut self, emitter: &Emitter, assets: &mut Assets) {
        let look = &emitter.particle;
        // These two are a batch's own.
        let is_shared = |field: &str| ["/material/additive", "/material/soft"].contains(&field);
        let mut bound = emitter.bindings.iter().map(|binding| binding.field.as_str());
        self.has_own_materials = bound.any(|field| field.starts_with("/material/") && !is_shared(field));
        self.update_form(emitter);
        let [own, ribbons] = self.materials(emitter);
        let has_own = self.has_own_materials;
        let add = |assets: &mut Assets, params, needed| {
            if has_own { assets.own_material() } else { assets.material(params, needed) }
        };
        // Only the material function can share a sprite out among a strip's quads.
        self.material = add(assets, own, self.body.is_strip() && self.has_sprite);

        let Some(length) = look.trail_ms.map(micros).filter(|&length| length > 0) else { return };
        let length = length.min(self.lives.longest);
        let sprite = named(&look.trail_sprite);
        let material = add(assets, ribbons, sprite.is_some());
        self.ribbon = Some(Ribbon {
            length,
            longest: length,
            linger: if self.lives.end_early || self.shows_at_death() { length } else { 0 },
            width: 1.0,
            fades_in: sprite.is_none() && look.trail_opacity_curve.is_none(),
            is_plain: material == 0 && !self.profile.has_curves(),
            material,
            sprite: assets.sprite(sprite.unwrap_or(CROSS_SECTION)),
        });
    }

    /// Takes new numbers, and allocates nothing. Its own materials among `materials` follow.
    pub fn update(&mut self, emitter: &Emitter, materials: &mut [MaterialParams]) {
        let look = &emitter.particle;
        let material = &emitter.material;
        let cycle = self.lives.continuous_cycle;
        self.update_form(emitter);
        self.size_spread = or(look.size_spread, 0.0);
        self.twinkle = used(look.twinkle).map(|depth| (depth, or(look.twinkle_rate, 8.0)));
        self.palette.clear();
        self.palette.extend(look.palette.iter().flatten().map(|color| Vec3::from(color.to_unit())));
        self.flipbook = Flipbook::new(look);
        self.intensity = or(look.intensity, 1.0);
        self.tumble = used(look.tumble).map(|degrees| degrees / 360.0);
        // A beam's is a stand-in for base players.
        self.stretch = or(look.stretch.filter(|_| emitter.beam.is_none()), 1.0);
        self.streak_seconds = or(look.streak_ms, 0.0) / 1000.0;
        let is_disc = look.sprite.is_none() && self.mesh.is_none() && self.material == 0;
        let is_round = is_disc && self.proportions == [1.0; 2] && self.tumble.is_none();
        self.turn = Turn::new(look).filter(|_| !is_round).or_else(|| self.inherits_angle.then(Turn::default));

        let additive = material.additive.map(clamp_to_f32);
        self.blend = additive.map(|share| if share < 1.0 { Blend::Alpha } else { Blend::Additive }).or(look.blend);
        self.additive = additive.filter(|&share| share < 1.0).unwrap_or(0.0);
        self.soft = material.soft.filter(|_| !self.planar).map(clamp_to_f32);
        self.animation.update(material, self.scroll(emitter), cycle);
        if self.has_own_materials || self.mesh.is_some() {
            self.update_materials(emitter, materials);
        }
        if let Some(glow) = &mut self.glow {
            glow.opacity = or(look.glow, 0.0);
            glow.size = or(look.glow_size, 3.0);
            glow.tint = Ramp::new(material).at(GLOW_BRIGHTNESS);
        }
        if let Some((lamp, light)) = self.lamp.as_mut().zip(emitter.light.as_ref()) {
            lamp.update(light, &Ramp::new(material), cycle);
        }
        if let Some(ribbon) = &mut self.ribbon {
            ribbon.length = look.trail_ms.map_or(0, micros).min(ribbon.longest);
            ribbon.width = or(look.trail_width, 1.0);
        }
    }

    /// The shape of its particles, and the way that they are turned.
    fn update_form(&mut self, emitter: &Emitter) {
        let look = &emitter.particle;
        if let Some(beam) = &emitter.beam {
            self.body = Body::Beam(Bolt::new(beam, self.planar));
        }
        let is_pinned = matches!(self.body, Body::Joined) && look.strip_pinned == Some(true);
        self.pin = is_pinned.then(|| Pin::new(&emitter.material, self.lives.longest, self.lives.continuous_cycle));
        let is_turnable = matches!(self.body, Body::Billboard) && !self.planar;
        let mesh = mesh_name(emitter, &self.body, self.planar);
        self.orientation = Orientation::new(emitter, mesh.is_some()).filter(|_| is_turnable);
        self.is_card = mesh.is_none() && (self.orientation.is_some() || look.plane.is_some() && !self.planar);
        self.hull = Hull::new(emitter, mesh, self.is_card, self.planar);
        let reach = self.hull.reach;
        self.proportions = [if mesh.is_some() { reach.x.max(reach.z) } else { reach.x }, reach.y];
        self.plane = look.plane.filter(|_| self.orientation.is_none());
    }

    fn update_materials(&mut self, emitter: &Emitter, materials: &mut [MaterialParams]) {
        let [own, ribbons] = self.materials(emitter);
        self.mesh.iter_mut().for_each(|mesh| mesh.update(emitter, own));
        if self.has_own_materials {
            materials[self.material as usize] = own;
            self.ribbon.iter().for_each(|ribbon| materials[ribbon.material as usize] = ribbons);
        }
    }

    fn scroll(&self, emitter: &Emitter) -> Scroll {
        self.pin.map_or_else(|| Scroll::new(&emitter.material), |pin| pin.scroll(&emitter.material))
    }

    /// That of its particles, and that of their ribbons.
    fn materials(&self, emitter: &Emitter) -> [MaterialParams; 2] {
        let rounded_axes = if self.is_card { 0 } else { 2 - u8::from(self.body.is_strip()) };
        [(emitter.particle.sprite_grid.is_some(), rounded_axes), (false, 1)].map(|(has_cells, axes)| {
            MaterialParams::new(&emitter.material, self.scroll(emitter), self.map, has_cells, axes)
        })
    }

    fn shows_at_death(&self) -> bool {
        let is_eroded = self.animation.erosion.as_ref().is_some_and(|erosion| erosion.last() >= 1.0);
        self.size.last() > 0.0 && self.opacity.last() > 0.0 && !is_eroded
    }
}

impl Turn {
    /// None if it would never be turned.
    fn new(look: &Look) -> Option<Self> {
        let parts = [look.angle, look.angle_spread, look.rotation, look.rotation_spread];
        let [start, start_spread, rate, rate_spread] = parts.map(|degrees| or(degrees, 0.0) / 360.0);
        ([start, start_spread, rate, rate_spread] != [0.0; 4]).then_some(Self {
            start,
            start_spread,
            rate,
            rate_spread,
        })
    }
}

impl Flipbook {
    fn new(look: &Look) -> Option<Self> {
        look.sprite_grid.map(|[columns, rows]| Self {
            columns: *columns as usize,
            rows: *rows as usize,
            cells: look.sprite_cells.map_or(u32::MAX, |cells| *cells).min(columns.saturating_mul(*rows)) as usize,
            fps: look.sprite_fps.map(clamp_to_f32),
            random: look.sprite_random.unwrap_or(false),
        })
    }
}

fn named(name: &Option<String>) -> Option<Sprite> {
    name.clone().filter(|name| !name.trim().is_empty()).map(Sprite::Named)
}

/// The name of the mesh that it draws, if any.
fn mesh_name<'a>(emitter: &'a Emitter, body: &Body, planar: bool) -> Option<&'a str> {
    let is_turnable = matches!(body, Body::Billboard) && !planar;
    emitter.particle.mesh.as_deref().filter(|name| is_turnable && !name.trim().is_empty())
}

fn or(value: Option<f64>, default: f32) -> f32 {
    value.map_or(default, clamp_to_f32)
}

fn used(value: Option<f64>) -> Option<f32> {
    value.map(clamp_to_f32).filter(|&value| value != 0.0)
}
