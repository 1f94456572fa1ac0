@tool
extends RefCounted
## The instances and the material of one draw. Its shader reads all else from the table.

const Assets := preload("assets.gd")
const Frame := preload("frame.gd")
const CANVAS := preload("../shaders/canvas.gdshaderinc")
const SPATIAL := preload("../shaders/spatial.gdshaderinc")
const IDENTITY: PackedFloat32Array = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]

static var _shaders: Dictionary[String, Shader] = {}
static var _quad: ArrayMesh

var multimesh := MultiMesh.new()
var material := ShaderMaterial.new()

var _is_flat: bool
var _variant := ""


## Its corners are in its UVs.
static func quad() -> ArrayMesh:
	if _quad == null:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		var corners := PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN])
		arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(
			[Vector3.ZERO, Vector3.RIGHT, Vector3(1, 1, 0), Vector3.UP]
		)
		arrays[Mesh.ARRAY_TEX_UV] = corners
		arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 0, 2, 3])
		_quad = ArrayMesh.new()
		_quad.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return _quad


func _init(is_flat: bool) -> void:
	_is_flat = is_flat
	multimesh.transform_format = MultiMesh.TRANSFORM_2D if is_flat else MultiMesh.TRANSFORM_3D


## `switches` are the macros that the shader's first comment lists.
func shade(switches: String, assets: Assets, frame: Frame) -> void:
	material.set_shader_parameter(&"atlas", assets.atlas)
	material.set_shader_parameter(&"table", frame.table)
	if switches == _variant and material.shader:
		return
	_variant = switches
	var code := "shader_type %s;\n" % ("canvas_item" if _is_flat else "spatial")
	for switch in switches.split(" ", false):
		code += "#define %s\n" % switch
	code += '#include "%s"\n' % (CANVAS if _is_flat else SPATIAL).resource_path
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	material.shader = _shaders[code]


func show(mesh: Mesh, count: int, bounds: AABB) -> void:
	if multimesh.mesh != mesh:
		multimesh.mesh = mesh
	if count > multimesh.instance_count:
		multimesh.visible_instance_count = 0
		multimesh.instance_count = nearest_po2(count)
		var transforms := IDENTITY.slice(0, 8 if _is_flat else 12)
		var length := transforms.size() * multimesh.instance_count
		while transforms.size() < length:
			transforms += transforms
		multimesh.buffer = transforms
	multimesh.visible_instance_count = count
	multimesh.custom_aabb = bounds


func hide() -> void:
	multimesh.visible_instance_count = 0


## The editor draws a frame only if something has changed since the last was begun.
func ask_for_frame() -> void:
	multimesh.visible_instance_count = multimesh.visible_instance_count
