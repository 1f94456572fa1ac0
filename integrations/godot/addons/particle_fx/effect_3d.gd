@tool
class_name ParticleEffect3D
extends Node3D
## Plays a system.json, with its anchor at this node's origin.
##
## Each of the effect's parameters is a property too, as [code]parameters/NAME[/code].

## Nothing is left to draw, and nothing more will be born.
signal finished
## A particle was born.
signal particle_born(event: ParticleEffectEvent)
## A particle struck a collider.
signal particle_collided(event: ParticleEffectEvent)
## A particle died.
signal particle_died(event: ParticleEffectEvent)

## Whether particles stay in the world once born, or move with the node.
enum Space { AS_AUTHORED, WORLD, LOCAL }

const Player := preload("internal/player.gd")
const Stage := preload("internal/stage_3d.gd")

## The system.json. Its sprites and meshes are beside it.
@export var system: JSON:
	set(value):
		system = value
		_player.use(system)
## Turned off, it gives birth to nothing but what [method emit] asks for.
@export var emitting := true:
	set(value):
		emitting = value
		_player.set_emitting(value)
## How fast it plays. At 0 it moves only by [method advance].
@export_range(0, 4, 0.01, "or_greater") var speed_scale := 1.0
## The length of the field's longest side. At 0 it is as authored,
## or else 4 m.
@export_range(0, 20, 0.01, "or_greater", "suffix:m") var world_size := 0.0
## Frees the node once it has finished.
@export var free_when_finished := false
## Boxes, balls, capsules and boundaries that particles hit, in place of the effect's own.
@export var colliders: Array[CollisionShape3D] = []

@export_group("Play")
## The preview's is 0. At -1 each play differs.
@export_range(-1, 1000, 1, "or_greater") var seed := -1:
	set(value):
		seed = value
		_player.start()
## See [enum Space].
@export var space := Space.AS_AUTHORED:
	set(value):
		space = value
		_player.start()
## A loop starts in its steady state and repeats exactly, as its preview does.
@export var periodic := false:
	set(value):
		periodic = value
		_player.start()
## Nothing is born while this many are alive. It is at most 500,000.
@export_range(0, Player.MOST_PARTICLES) var max_particles := 10_000:
	set(value):
		max_particles = clampi(value, 0, Player.MOST_PARTICLES)
		_player.apply_max_particles()

@export_group("Drawing")
## Multiplies every particle's colour and opacity.
@export var tint := Color.WHITE
## Lit particles take the scene's lights. Otherwise they have the preview's sun and sky.
@export var scene_lighting := true
## The effect's own lights shine on the scene.
@export var emit_light := true
## Its opaque meshes cast shadows.
@export var cast_shadow := true
## Particles that have no soft distance of their own fade this near to a solid.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var soft_distance := 0.0
## Also draws the effect's own floor and colliders, as its preview can.
@export var show_scenery := false
## The render layers that it is drawn in.
@export_flags_3d_render var layers := 1

var _player := Player.new(self)
var _stage := Stage.new(self, _player)


func _notification(what: int) -> void:
	# Not the virtual functions, which a script that extends this one would replace.
	match what:
		NOTIFICATION_ENTER_TREE when _player.native == null:
			set_process(true)
			_player.start()
		NOTIFICATION_PROCESS:
			advance(get_process_delta_time() * speed_scale)


func _get_property_list() -> Array[Dictionary]:
	return _player.properties()


func _set(property: StringName, value: Variant) -> bool:
	return _player.set_property(property, value)


func _get(property: StringName) -> Variant:
	return _player.get_property(property)


func _property_can_revert(property: StringName) -> bool:
	return _player.is_overridden(property)


func _get_configuration_warnings() -> PackedStringArray:
	return _player.warnings()


## Starts again from the beginning, and emits.
func restart() -> void:
	_player.restart()


## Moves time on, as each frame does.
func advance(seconds: float) -> void:
	_player.advance(seconds)
	_stage.ask_for_frame()


## Goes to any time, with no signals.
func seek(seconds: float) -> void:
	_player.seek(seconds)


## Call it after a jump, so that no particles are left along the way.
func teleport() -> void:
	_player.place(true)


## Takes a number, a [Vector3] or a [Color]. A point is global. Null is the default again.
func set_parameter(parameter: String, value: Variant) -> void:
	_player.set_parameter(parameter, value)


## What it was set to, or else its default or derived value.
func get_parameter(parameter: String) -> Variant:
	return _player.get_parameter(parameter)


## Gives birth to an emitter's particles now, and returns how many. With no [param count] it is as
## authored. [param options] may hold a global [code]position[/code], [code]velocity[/code] and
## [code]direction[/code], and a [code]color[/code].
func emit(emitter: String, count := -1, options := {}) -> int:
	return _player.emit(emitter, count, options)


## The particles that are alive now.
func get_live_count() -> int:
	return _player.native.live_count() if _player.native else 0
