# Generated from the command line's grammar by `UPDATE_GENERATED=1 scripts/test python`.
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from numpy.typing import NDArray

from ._results import Reply

_Path = str | PathLike[str]
_Value = str | float | Sequence[Any] | Mapping[str, Any] | NDArray[Any]

class Commands:
    def _execute(self, words: list[str]) -> Reply: ...
    def guide(
        self,
        topic: str | None = None,
    ) -> Reply:
        """Print all that a good effect needs, in one page; or a script for one craft."""
    def init(
        self,
        *,
        width: int | None = None,
        height: int | None = None,
        depth: int | None = None,
        duration: int | None = None,
        fps: int | None = None,
        loop: bool | None = None,
        background: _Value | None = None,
        keep_log: bool | None = None,
        keep_sizes: bool | None = None,
        defaults: bool | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Start an empty log, and set the field, duration and background."""
    def recipe(
        self,
        name: str | None = None,
        *,
        style: str | None = None,
        prefix: str | None = None,
        aim: _Value | None = None,
        length: int | None = None,
        contain: bool | None = None,
        sheet: bool | None = None,
        move: _Value | None = None,
        rotate: float | None = None,
        axis: _Value | None = None,
        about: _Value | None = None,
        speed: float | None = None,
        delay: float | None = None,
        color: _Value | None = None,
        scale: float | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Record a ready-made effect, or list them."""
    def add_emitter(
        self,
        name: str | None = None,
        *,
        shape: str | None = None,
        x: _Value | None = None,
        y: _Value | None = None,
        z: _Value | None = None,
        radius: _Value | None = None,
        size_x: _Value | None = None,
        size_y: _Value | None = None,
        size_z: _Value | None = None,
        inner_radius: _Value | None = None,
        radii: _Value | None = None,
        arc: _Value | None = None,
        normal: _Value | None = None,
        axis: _Value | None = None,
        image: str | None = None,
        image_color: bool | None = None,
        sweep: _Value | None = None,
        mesh: str | None = None,
        mesh_from: str | None = None,
        start: _Value | None = None,
        stop: _Value | None = None,
        burst: _Value | None = None,
        at: _Value | None = None,
        interval: _Value | None = None,
        repeat: _Value | None = None,
        lifetime_spread: _Value | None = None,
        speed: _Value | None = None,
        speed_spread: _Value | None = None,
        dir_x: _Value | None = None,
        dir_y: _Value | None = None,
        dir_z: _Value | None = None,
        cone_angle: _Value | None = None,
        seed: _Value | None = None,
        outward: bool | None = None,
        even: bool | None = None,
        spin: _Value | None = None,
        spin_axis: _Value | None = None,
        path: _Value | None = None,
        path_smooth: bool | None = None,
        per_distance: _Value | None = None,
        attached: bool | None = None,
        from_: _Value | None = None,
        to: _Value | None = None,
        rate: _Value | None = None,
        lifetime: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Declare a source of particles: where, when and how fast."""
    def add_beam(
        self,
        name: str | None = None,
        *,
        from_: _Value | None = None,
        to: _Value | None = None,
        width: _Value | None = None,
        bend: _Value | None = None,
        to_spread: _Value | None = None,
        jitter: _Value | None = None,
        rejitter: _Value | None = None,
        forks: _Value | None = None,
        rate: _Value | None = None,
        start: _Value | None = None,
        stop: _Value | None = None,
        burst: _Value | None = None,
        at: _Value | None = None,
        interval: _Value | None = None,
        repeat: _Value | None = None,
        lifetime: _Value | None = None,
        lifetime_spread: _Value | None = None,
        seed: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Declare a laser or a bolt of lightning between two points."""
    def set_particle(
        self,
        emitter: str | None = None,
        *,
        size_from: _Value | None = None,
        size_to: _Value | None = None,
        size_curve: str | None = None,
        size_keys: _Value | None = None,
        size_spread: _Value | None = None,
        aspect: _Value | None = None,
        scale_3d: _Value | None = None,
        opacity_from: _Value | None = None,
        opacity_to: _Value | None = None,
        opacity_curve: str | None = None,
        opacity_keys: _Value | None = None,
        color_gradient: _Value | None = None,
        blend: str | None = None,
        palette: _Value | None = None,
        twinkle: _Value | None = None,
        twinkle_rate: _Value | None = None,
        intensity: _Value | None = None,
        glow: _Value | None = None,
        glow_size: _Value | None = None,
        sprite: str | None = None,
        ring_thickness: _Value | None = None,
        sprite_grid: _Value | None = None,
        sprite_cells: _Value | None = None,
        sprite_fps: _Value | None = None,
        sprite_random: bool | None = None,
        mesh: str | None = None,
        mesh_extents: _Value | None = None,
        rotation: _Value | None = None,
        angle: _Value | None = None,
        angle_spread: _Value | None = None,
        rotation_spread: _Value | None = None,
        tumble: _Value | None = None,
        plane: str | None = None,
        spin_3d: _Value | None = None,
        face: _Value | None = None,
        stretch: _Value | None = None,
        streak: _Value | None = None,
        trail: _Value | None = None,
        trail_width: _Value | None = None,
        trail_sprite: str | None = None,
        trail_only: bool | None = None,
        strip: bool | None = None,
        strip_pinned: bool | None = None,
        trail_width_keys: _Value | None = None,
        trail_opacity_keys: _Value | None = None,
        trail_gradient: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Set how an emitter's particles look: size, colour, sprite, mesh, trail."""
    def set_material(
        self,
        emitter: str | None = None,
        *,
        erode_keys: _Value | None = None,
        erode_map: str | None = None,
        erode_softness: _Value | None = None,
        erode_edge: _Value | None = None,
        erode_sweep: _Value | None = None,
        erode_tile: _Value | None = None,
        erode_scroll: _Value | None = None,
        ramp: _Value | None = None,
        ramp_steps: bool | None = None,
        cutoff: _Value | None = None,
        filter: str | None = None,
        scroll: _Value | None = None,
        tile: _Value | None = None,
        warp: _Value | None = None,
        cell_blend: bool | None = None,
        additive: _Value | None = None,
        layer: _Value | None = None,
        lit: _Value | None = None,
        fresnel: _Value | None = None,
        soft: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Set how their pixels are shaded: erosion, colour ramp, scrolling, lighting, layer."""
    def add_light(
        self,
        emitter: str | None = None,
        *,
        intensity: _Value | None = None,
        intensity_keys: _Value | None = None,
        color: _Value | None = None,
        flicker: _Value | None = None,
        flicker_rate: _Value | None = None,
        max: _Value | None = None,
        radius: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Make an emitter's particles shine on what is lit."""
    def set_forces(
        self,
        emitter: str | None = None,
        *,
        gravity: _Value | None = None,
        gravity_dir: _Value | None = None,
        radial: _Value | None = None,
        wind: _Value | None = None,
        drag: _Value | None = None,
        drag_spread: _Value | None = None,
        speed_keys: _Value | None = None,
        bounds: _Value | None = None,
        vortex: _Value | None = None,
        turbulence: _Value | None = None,
        vortex_axis: _Value | None = None,
        vortex_falloff: _Value | None = None,
        turbulence_drift: _Value | None = None,
        orbit: _Value | None = None,
        orbit_axis: _Value | None = None,
        orbit_spiral: bool | None = None,
        sway: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Set gravity, drag, turbulence and other forces."""
    def add_attractor(
        self,
        emitter: str | None = None,
        *,
        x: _Value | None = None,
        y: _Value | None = None,
        z: _Value | None = None,
        falloff: str | None = None,
        radii: _Value | None = None,
        radius: float | None = None,
        strength: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Pull particles to a point or a surface."""
    def add_collider(
        self,
        emitter: str | None = None,
        *,
        floor: float | None = None,
        shape: str | None = None,
        x: _Value | None = None,
        y: _Value | None = None,
        z: _Value | None = None,
        normal: _Value | None = None,
        radius: _Value | None = None,
        size_x: _Value | None = None,
        size_y: _Value | None = None,
        size_z: _Value | None = None,
        bounce: _Value | None = None,
        friction: _Value | None = None,
        kill: bool | None = None,
        particle_radius: _Value | None = None,
        spin_damping: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Add a floor, wall, ball or box that particles hit."""
    def add_subemitter(
        self,
        emitter: str | None = None,
        *,
        parent: str | None = None,
        on: str | None = None,
        again: bool | None = None,
        probability: _Value | None = None,
        max_collisions: _Value | None = None,
        inherit_velocity: _Value | None = None,
        inherit_color: bool | None = None,
        inherit_size: bool | None = None,
        inherit_angle: bool | None = None,
        place: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Make one emitter's particles trigger another emitter."""
    def set_timeline(
        self,
        *,
        loop: bool | None = None,
        prewarm: bool | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Make the effect a loop or a one-shot."""
    def add_param(
        self,
        name: str | None = None,
        *,
        type: str | None = None,
        default: str | None = None,
        min: float | None = None,
        max: float | None = None,
        expr: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Declare a value that a game sets while the effect plays, such as a throttle."""
    def bind(
        self,
        emitter: str | None = None,
        *,
        field: str | None = None,
        index: int | None = None,
        to: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Make a field follow an expression of parameters and time."""
    def set_placement(
        self,
        *,
        world_space: bool | None = None,
        anchor: _Value | None = None,
        forward: _Value | None = None,
        world_size: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Set how a game places it: world space, anchor, forward, size."""
    def transform(
        self,
        emitter: str | Sequence[str] | None = None,
        *,
        move: _Value | None = None,
        rotate: float | None = None,
        axis: _Value | None = None,
        scale: float | None = None,
        about: _Value | None = None,
        speed: float | None = None,
        delay: float | None = None,
        color: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Move, turn, scale, retime or recolour the effect, or some emitters."""
    def include(
        self,
        file: _Path | None = None,
        *,
        prefix: str | None = None,
        move: _Value | None = None,
        rotate: float | None = None,
        axis: _Value | None = None,
        scale: float | None = None,
        about: _Value | None = None,
        speed: float | None = None,
        delay: float | None = None,
        color: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Add another system.json or script to this effect."""
    def edit_emitter(
        self,
        name: str | None = None,
        *,
        shape: str | None = None,
        x: _Value | None = None,
        y: _Value | None = None,
        z: _Value | None = None,
        radius: _Value | None = None,
        size_x: _Value | None = None,
        size_y: _Value | None = None,
        size_z: _Value | None = None,
        inner_radius: _Value | None = None,
        radii: _Value | None = None,
        arc: _Value | None = None,
        normal: _Value | None = None,
        axis: _Value | None = None,
        image: str | None = None,
        image_color: bool | None = None,
        sweep: _Value | None = None,
        mesh: str | None = None,
        mesh_from: str | None = None,
        start: _Value | None = None,
        stop: _Value | None = None,
        burst: _Value | None = None,
        at: _Value | None = None,
        interval: _Value | None = None,
        repeat: _Value | None = None,
        lifetime: _Value | None = None,
        lifetime_spread: _Value | None = None,
        speed: _Value | None = None,
        speed_spread: _Value | None = None,
        dir_x: _Value | None = None,
        dir_y: _Value | None = None,
        dir_z: _Value | None = None,
        cone_angle: _Value | None = None,
        seed: _Value | None = None,
        outward: bool | None = None,
        even: bool | None = None,
        spin: _Value | None = None,
        spin_axis: _Value | None = None,
        path: _Value | None = None,
        path_smooth: bool | None = None,
        per_distance: _Value | None = None,
        attached: bool | None = None,
        from_: _Value | None = None,
        to: _Value | None = None,
        rate: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Change some of an emitter's flags, and keep the rest."""
    def edit_beam(
        self,
        name: str | None = None,
        *,
        from_: _Value | None = None,
        to: _Value | None = None,
        width: _Value | None = None,
        bend: _Value | None = None,
        to_spread: _Value | None = None,
        jitter: _Value | None = None,
        rejitter: _Value | None = None,
        forks: _Value | None = None,
        rate: _Value | None = None,
        start: _Value | None = None,
        stop: _Value | None = None,
        burst: _Value | None = None,
        at: _Value | None = None,
        interval: _Value | None = None,
        repeat: _Value | None = None,
        lifetime: _Value | None = None,
        lifetime_spread: _Value | None = None,
        seed: _Value | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Change some of a beam's flags, and keep the rest."""
    def copy_emitter(
        self,
        name: str | None = None,
        *,
        to: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Copy an emitter with its forces and look."""
    def rename_emitter(
        self,
        name: str | None = None,
        *,
        to: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Rename an emitter."""
    def move_emitter(
        self,
        name: str | None = None,
        *,
        before: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Draw an emitter in front of or behind the others."""
    def remove_emitter(
        self,
        name: str | None = None,
        *,
        dry_run: bool | None = None,
    ) -> Reply:
        """Remove an emitter and its links."""
    def remove_subemitter(
        self,
        emitter: str | None = None,
        *,
        parent: str | None = None,
        on: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Remove a link between two emitters."""
    def remove_light(
        self,
        emitter: str | None = None,
        *,
        dry_run: bool | None = None,
    ) -> Reply:
        """Remove an emitter's light."""
    def remove_param(
        self,
        name: str | None = None,
        *,
        dry_run: bool | None = None,
    ) -> Reply:
        """Remove a parameter."""
    def unbind(
        self,
        emitter: str | None = None,
        *,
        field: str | None = None,
        index: int | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Stop a field following its expression."""
    def unset(
        self,
        fields: str | Sequence[str] | None = None,
        *,
        emitter: str | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Clear a force, or a part of the look, the material or the light."""
    def undo(
        self,
        count: int | None = None,
        *,
        dry_run: bool | None = None,
    ) -> Reply:
        """Take back the last commands."""
    def apply(
        self,
        file: _Path | None = None,
        *,
        verbose: bool | None = None,
        dry_run: bool | None = None,
    ) -> Reply:
        """Run a script of these commands, all or nothing."""
    def import_(
        self,
        file: _Path | None = None,
        *,
        dry_run: bool | None = None,
    ) -> Reply:
        """Turn a system.json into a log and config, to edit it."""
    def render(
        self,
        *,
        sheet: bool | None = None,
        sweep: _Value | None = None,
        times: _Value | None = None,
        views: _Value | None = None,
        frame: int | None = None,
        apng: bool | None = None,
        sequence: bool | None = None,
        out: _Path | None = None,
        size: int | None = None,
        background: _Value | None = None,
        system: _Path | None = None,
        seed: int | None = None,
        param: _Value | None = None,
        solo: str | None = None,
        fit: bool | None = None,
        bloom: _Value | None = None,
        view: str | None = None,
        camera: _Value | None = None,
        renderer: str | None = None,
        force: bool | None = None,
        simulator: str | None = None,
        linear: bool | None = None,
        guides: bool | None = None,
        scene: bool | None = None,
        orbit: bool | None = None,
    ) -> Reply:
        """Write system.json, and draw a GIF, a still or a contact sheet."""
    def show(
        self,
        *,
        system: _Path | None = None,
        script: bool | None = None,
    ) -> Reply:
        """Describe the effect in plain words, or as a script."""
    def log(
        self,
    ) -> Reply:
        """List the operations, numbered."""
    def simulate(
        self,
        *,
        system: _Path | None = None,
        seed: int | None = None,
        periodic: bool | None = None,
        at: float | Sequence[float] | None = None,
        particles: bool | None = None,
        events: str | Sequence[str] | bool | None = None,
        param: _Value | None = None,
        simulator: str | None = None,
    ) -> Reply:
        """Play the effect as a game does, and print counts or particles."""
    def bake(
        self,
        *,
        out: _Path | None = None,
        size: _Value | None = None,
        frames: int | None = None,
        columns: int | None = None,
        padding: int | None = None,
        alpha: str | None = None,
        pixel_art: bool | None = None,
        palette: _Value | None = None,
        system: _Path | None = None,
        seed: int | None = None,
        param: _Value | None = None,
        solo: str | None = None,
        fit: bool | None = None,
        bloom: _Value | None = None,
        view: str | None = None,
        camera: _Value | None = None,
        renderer: str | None = None,
        force: bool | None = None,
    ) -> Reply:
        """Write a flipbook and its atlas, for engines without the runtime."""
    def sprites(
        self,
        *,
        out: _Path | None = None,
    ) -> Reply:
        """Describe and draw every built-in sprite, map and mesh."""
    def schema(
        self,
    ) -> Reply:
        """Print the JSON Schema of system.json."""
