@tool
extends Node2D
## Draws its parent's effect.

const Drawing := preload("drawing.gd")
const Frame := preload("frame.gd")
const Player := preload("player.gd")

var _player: Player
var _frame := Frame.new()
var _quads := Drawing.new(true)


func _init(effect: Node, player: Player) -> void:
	effect.add_child(self, false, INTERNAL_MODE_FRONT)
	_player = player
	material = _quads.material


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(_build)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_build)


func _draw() -> void:
	_quads.multimesh.mesh = Drawing.quad()
	draw_multimesh(_quads.multimesh, null)


func ask_for_frame() -> void:
	_quads.ask_for_frame()


func _build() -> void:
	var native := _player.native
	if native == null or not is_visible_in_tree():
		_quads.hide()
		return
	var effect: Node2D = get_parent()
	var to_pixels := get_viewport_transform() * global_transform
	var pixels_per_unit := sqrt(absf(to_pixels.determinant()))
	_player.place(false)
	_frame.take(native, native.draw(null, pixels_per_unit, false, effect.self_modulate, 0.0, false))

	var assets := _player.assets
	_quads.shade("MATERIALS" if assets.description.has_materials else "", assets, _frame)
	_quads.material.set_shader_parameter(&"is_linear", get_viewport().use_hdr_2d)
	var box := _frame.bounds
	var rect := Rect2(box.position.x, -box.end.y, box.size.x, box.size.y)
	_quads.show(Drawing.quad(), _frame.quad_count, box)
	RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), true, rect)
