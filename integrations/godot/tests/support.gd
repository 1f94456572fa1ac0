extends SceneTree
## Runs each function whose name starts with `test_`, in a viewport of its own. A test fails if it
## leaves an error or a warning of Godot's unread.


class Listener:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


const SIDE := 100

var viewport: SubViewport

var _listener := Listener.new()
var _failures := 0


func _initialize() -> void:
	_run_all.call_deferred()


func _run_all() -> void:
	OS.add_logger(_listener)
	var count := 0
	for method in get_method_list():
		if method.name.begins_with("test_"):
			viewport = SubViewport.new()
			viewport.size = Vector2i(SIDE, SIDE)
			viewport.own_world_3d = true
			viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
			root.add_child(viewport)
			await call(method.name)
			viewport.free()
			expect(
				_listener.messages.is_empty(), "%s logged %s" % [method.name, _listener.messages]
			)
			_listener.messages.clear()
			count += 1
	OS.remove_logger(_listener)
	print("%d tests, %d failures" % [count, _failures])
	quit(int(_failures > 0 or count == 0))


func expect(holds: bool, what: Variant = "") -> void:
	if not holds:
		_failures += 1
		print("FAILED in %s: %s" % [get_stack()[1], what])


func expect_logged(words: String) -> void:
	expect(not _listener.messages.is_empty() and words in _listener.messages.pop_front(), words)


## A pixel of the next frame.
func see(x: int, y: int) -> Color:
	await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image().get_pixel(x, y)


func is_near(seen: Color, wanted: Color, tolerance := 0.03) -> bool:
	var gap := seen - wanted
	return Vector3(gap.r, gap.g, gap.b).length() <= tolerance


## A one-shot in a field of 100, with one emitter at its centre whose keys these replace.
func system_of(emitter := {}, changes := {}) -> JSON:
	var plain := {
		name = "dots",
		shape = "point",
		position = [50, 50, 50],
		extent = {radius = 1, size = [1, 1, 1]},
		emission = {mode = "burst", count = 1, atMs = 0},
		lifetimeMs = 1000,
		speed = 0,
		direction = [0, 1, 0],
	}
	var system := JSON.new()
	system.data = {
		dimensions = 3,
		field = {width = 100, height = 100, depth = 100},
		durationMs = 1000,
		fps = 30,
		loop = false,
		emitters = [plain.merged(emitter, true)],
	}
	system.data.merge(changes, true)
	return system


## A square, 20 field units a side.
func square(color: String, changes := {}) -> Dictionary:
	var look := {
		sprite = "square",
		blend = "alpha",
		sizeCurve = {interp = "constant", from = 5, to = 5},
		colorGradient = [{color = color, at = 0}],
	}
	return look.merged(changes, true)


## It moves only by `advance`.
func add(effect: Node, system: JSON, properties := {}, parent: Node = viewport) -> Node:
	effect.system = system
	effect.speed_scale = 0.0
	for key: String in properties:
		effect.set(key, properties[key])
	parent.add_child(effect)
	return effect
