@tool
extends Node3D
## Draws its parent's effect, and lends the scene its lights.

enum Pass { OPAQUE, BEFORE_QUADS, AFTER_QUADS }

const Drawing := preload("drawing.gd")
const Frame := preload("frame.gd")
const Player := preload("player.gd")

## By a run's faces.
const MESH_SWITCHES: Array[String] = [
	"MATERIALS MESH OPAQUE", "MATERIALS MESH BACK_FACES", "MATERIALS MESH FRONT_FACES"
]

var _player: Player
var _frame := Frame.new()
## The quads' come first.
var _drawings: Array[Drawing] = []
var _instances: Array[MultiMeshInstance3D] = []
var _lights: Array[OmniLight3D] = []
var _is_soft := false


func _init(effect: Node, player: Player) -> void:
	effect.add_child(self, false, INTERNAL_MODE_FRONT)
	_player = player
	_add_drawing()


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(_build)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_build)


func ask_for_frame() -> void:
	_drawings[0].ask_for_frame()


func _camera() -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d().get_camera_3d()
	return get_viewport().get_camera_3d()


func _build() -> void:
	var camera := _camera()
	if _player.native == null or camera == null or not is_visible_in_tree():
		_hide_from(0, 0)
		return
	_player.place(false)
	_take_frame(camera)
	# Once it is soft it stays so, since each change of shader may be a compilation.
	_is_soft = _is_soft or _frame.is_soft
	var fog := _fog_of(camera.environment if camera.environment else get_world_3d().environment)
	var description := _player.assets.description
	var switches := "MATERIALS" if description.has_materials else ""
	_shade(0, switches, description.is_lit, fog).show(
		Drawing.quad(), _frame.quad_count, _frame.bounds
	)
	var runs := _show_meshes(fog)
	_hide_from(1 + runs, _show_lights())


func _take_frame(camera: Camera3D) -> void:
	var effect := get_parent()
	var projection := camera.get_camera_projection()
	var viewport := camera.get_viewport()
	var height := viewport.get_visible_rect().size.y * viewport.get_final_transform().get_scale().y
	var to_view := (
		camera.get_camera_transform().affine_inverse() * get_global_transform_interpolated()
	)
	var summary: PackedByteArray = _player.native.draw(
		to_view,
		absf(projection.y.y) * height / 2.0,
		not projection.is_orthogonal(),
		effect.tint,
		effect.soft_distance / _player.field_scale(),
		effect.show_scenery
	)
	_frame.take(_player.native, summary)


## As the shader's `fog` takes it.
func _fog_of(environment: Environment) -> Vector4:
	if environment == null or not environment.fog_enabled:
		return Vector4.ZERO
	if environment.fog_mode == Environment.FOG_MODE_EXPONENTIAL:
		return Vector4(environment.fog_density, 0, 0, 0)
	var curve := maxf(environment.fog_depth_curve, 0.001)
	return Vector4(
		environment.fog_density, environment.fog_depth_begin, environment.fog_depth_end, curve
	)


func _add_drawing() -> void:
	var drawing := Drawing.new(false)
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = drawing.multimesh
	instance.material_override = drawing.material
	instance.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	_drawings.append(drawing)
	_instances.append(instance)
	add_child(instance)
	if is_inside_tree():
		instance.force_update_transform()


func _shade(index: int, switches: String, is_lit: bool, fog: Vector4) -> Drawing:
	if index == _drawings.size():
		_add_drawing()
	var effect := get_parent()
	var is_opaque := switches.contains("OPAQUE")
	if _is_soft and not is_opaque:
		switches += " SOFT"
	if is_lit and effect.scene_lighting:
		switches += " SCENE_LIT"
	var drawing := _drawings[index]
	drawing.shade(switches, _player.assets, _frame)
	drawing.material.set_shader_parameter(&"fog", fog)
	_instances[index].layers = effect.layers
	_instances[index].cast_shadow = (
		GeometryInstance3D.SHADOW_CASTING_SETTING_ON
		if is_opaque and effect.cast_shadow
		else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	)
	return drawing


## Returns how many runs there are.
func _show_meshes(fog: Vector4) -> int:
	var runs := _frame.runs
	var count := 0
	# All have one centre, so a little of their size settles which is drawn first.
	var nudge := _frame.bounds.get_longest_axis_size() * 0.001
	for at in range(0, runs.size(), Frame.RUN_FLOATS):
		count += 1
		var drawing := _shade(count, MESH_SWITCHES[int(runs[at + 4])], true, fog)
		drawing.material.set_shader_parameter(&"first_instance", runs[at])
		drawing.show(_player.assets.mesh(int(runs[at + 2])), int(runs[at + 1]), _frame.bounds)
		var is_before := int(runs[at + 3]) == Pass.BEFORE_QUADS
		_instances[count].sorting_offset = nudge * (count - (runs.size() if is_before else 0))
	return count


## Returns how many shine.
func _show_lights() -> int:
	var lights := _frame.lights
	var count := 0
	for at in range(0, lights.size() if get_parent().emit_light else 0, Frame.LIGHT_FLOATS):
		if count == _lights.size():
			_lights.append(OmniLight3D.new())
			_lights[count].light_bake_mode = Light3D.BAKE_DISABLED
			_lights[count].physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
			add_child(_lights[count])
		var light := _lights[count]
		var radius := lights[at + 3] * pow(absf(global_basis.determinant()), 1.0 / 3.0)
		light.position = Vector3(lights[at], lights[at + 1], lights[at + 2])
		light.omni_range = radius
		light.light_color = Color(lights[at + 4], lights[at + 5], lights[at + 6]).linear_to_srgb()
		light.light_energy = lights[at + 7] * radius
		light.visible = true
		light.force_update_transform()
		count += 1
	return count


func _hide_from(first_drawing: int, first_light: int) -> void:
	for index in range(first_drawing, _drawings.size()):
		_drawings[index].hide()
	for index in range(first_light, _lights.size()):
		_lights[index].visible = false
