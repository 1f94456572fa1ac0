@tool
extends RefCounted
## All that the 2D and the 3D node do alike. It reads their exported properties.

const Assets := preload("assets.gd")
const Colliders := preload("colliders.gd")
const Parameters := preload("parameters.gd")

## By the number of their kind of event.
const SIGNALS: Array[StringName] = [&"particle_born", &"particle_collided", &"particle_died"]
const EVENT_FLOATS := 13
## In metres, for a 3D effect that has no world size.
const USUAL_SIZE := 4.0
## With many more, a frame's quads might not fit in its table.
const MOST_PARTICLES := 500_000

var assets: Assets
## Null while there is nothing to play.
var native: ParticleNativePlay
var parameters: Parameters

var _node: Node
var _is_flat: bool
var _is_finished := false
var _listening := 0
var _colliders := []


func _init(node: Node) -> void:
	_node = node
	_is_flat = node is Node2D
	parameters = Parameters.new(_is_flat)


func use(system: JSON) -> void:
	if assets:
		assets.reloaded.disconnect(start)
	assets = Assets.of(system) if system else null
	if assets:
		assets.reloaded.connect(start)
	start()


## Makes a new play, as a change of system or of its options needs.
func start() -> void:
	native = null
	if assets and assets.is_playable() and _node.is_inside_tree():
		var is_in_world: Variant = [null, true, false][_node.space]
		native = ParticleNativePlay.new()
		var cap: int = _node.max_particles
		native.start(assets.native, _seed(), is_in_world, not _node.emitting, _node.periodic, cap)
		# One that starts stopped has nothing to finish.
		_is_finished = not _node.emitting
		_listening = 0
		_colliders = []
		place(true)
		_send_parameters()
	_node.notify_property_list_changed()
	_node.update_configuration_warnings()


func restart() -> void:
	_node.emitting = true
	if native:
		_is_finished = false
		native.restart(_seed())
		place(true)


func set_emitting(is_emitting: bool) -> void:
	if native:
		native.set_emitting(is_emitting)


func apply_max_particles() -> void:
	if native:
		native.set_max_particles(_node.max_particles)
	_node.update_configuration_warnings()


func seek(seconds: float) -> void:
	if native:
		place(true)
		native.seek(seconds * 1000.0)


func place(teleport: bool) -> void:
	if native == null or not _node.is_inside_tree():
		return
	var transform: Transform3D
	if _is_flat:
		transform = Colliders.lift(_node.global_transform)
	elif _node.is_physics_interpolated_and_enabled() and not teleport:
		transform = _node.get_global_transform_interpolated()
	else:
		transform = _node.global_transform
	# A point stays where it is in the world.
	if native.place(transform, field_scale(), _is_flat, teleport):
		_send_parameters()
	var colliders := Colliders.arguments(_node.colliders)
	if colliders != _colliders:
		_colliders = colliders
		native.callv(&"set_colliders", colliders)


## The node's units in one of the field's.
func field_scale() -> float:
	var side: float = assets.description.side
	if _node.world_size > 0.0:
		return _node.world_size / side
	if assets.description.world_size != null:
		return assets.description.world_size / side
	return 1.0 if _is_flat else USUAL_SIZE / side


func advance(seconds: float) -> void:
	if native == null:
		return
	place(false)
	_listen()
	var was_finished := _is_finished
	_is_finished = native.step(seconds * 1000.0)
	if _listening != 0:
		_signal_events()
	if not _is_finished or was_finished:
		return
	if Engine.is_editor_hint():
		if _node.emitting:
			restart()
		return
	_node.finished.emit()
	if _node.free_when_finished:
		_node.queue_free()


func set_parameter(name: String, value: Variant) -> void:
	var converted: Variant = Parameters.to_native(value)
	if converted == null and value != null:
		push_error(
			"The parameter '%s' cannot be %s; give a number, vector or colour" % [name, value]
		)
	elif native == null or native.set_parameter(name, converted):
		parameters.values[name] = value
		if value == null:
			parameters.values.erase(name)


func get_parameter(name: String) -> Variant:
	if native == null or parameters.values.has(name):
		return parameters.values.get(name)
	return parameters.from_native(native.get_parameter(name), assets.parameter(name))


func properties() -> Array[Dictionary]:
	return parameters.properties(assets.description.get("params", []) if assets else [])


func set_property(property: StringName, value: Variant) -> bool:
	var name := Parameters.name_of(property)
	if name:
		set_parameter(name, value)
	return name != ""


func get_property(property: StringName) -> Variant:
	var name := Parameters.name_of(property)
	return get_parameter(name) if name and assets and assets.parameter(name) else null


## The inspector's revert sets such a property to null.
func is_overridden(property: StringName) -> bool:
	return parameters.values.has(Parameters.name_of(property))


func emit(emitter: String, count: int, options: Dictionary) -> int:
	const KEYS: Array[String] = ["position", "velocity", "direction", "color"]
	for key: Variant in options:
		if String(key) not in KEYS or Parameters.to_native(options[key]) is not Vector3:
			push_error("emit has no option '%s' of that type; it takes %s" % [key, ", ".join(KEYS)])
			return 0
	if native == null:
		return 0
	_listen()
	place(false)
	var vectors := KEYS.map(
		func(key: String) -> Variant: return Parameters.to_native(options.get(key))
	)
	var born: Variant = native.callv(&"emit", [emitter, count if count >= 0 else null] + vectors)
	_is_finished = _is_finished and not born
	return born if born else 0


func warnings() -> PackedStringArray:
	if assets == null:
		return ["Give it a system: drop a system.json on that property."]
	var all := assets.warnings.duplicate()
	var projection: int = assets.description.get("projection", 0)
	if projection > _node.max_particles:
		all.append(
			"It may have %d particles, so some may not be born; raise max_particles." % projection
		)
	for node: Variant in _node.colliders:
		if is_instance_valid(node) and not Colliders.takes(node.shape):
			all.append(
				"Particles pass through %s; use a box, ball, capsule or boundary." % node.name
			)
	return all


func _seed() -> int:
	return _node.seed if _node.seed >= 0 else -1 - randi()


func _send_parameters() -> void:
	for name in parameters.values:
		if not assets.parameter(name).is_empty():
			native.set_parameter(name, Parameters.to_native(parameters.values[name]))


## Events cost nothing until a signal is connected.
func _listen() -> void:
	var kinds := 0
	for kind in SIGNALS.size():
		kinds |= int(_node.has_connections(SIGNALS[kind])) << kind
	if kinds != _listening:
		_listening = kinds
		native.listen(kinds)


func _signal_events() -> void:
	var bytes: PackedByteArray = native.events()
	var floats := bytes.to_float64_array()
	# A handler may change the system.
	var emitters: Array = assets.description.emitters
	for at in range(0, floats.size(), EVENT_FLOATS):
		var event := ParticleEffectEvent.new()
		event.emitter = emitters[int(floats[at + 1])]
		event.time = floats[at + 2] / 1000.0
		event.id = int(floats[at + 3])
		event.position = _vector_at(floats, at + 4)
		event.velocity = _vector_at(floats, at + 7)
		event.normal = _vector_at(floats, at + 10)
		_node.emit_signal(SIGNALS[int(floats[at])], event)


func _vector_at(floats: PackedFloat64Array, at: int) -> Variant:
	return parameters.from_native(Vector3(floats[at], floats[at + 1], floats[at + 2]))
