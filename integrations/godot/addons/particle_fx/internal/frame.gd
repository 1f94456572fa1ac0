@tool
extends RefCounted
## What a play draws now, and its table as a texture.

const TABLE_WIDTH := 1024
const HEAD_FLOATS := 10
const RUN_FLOATS := 5
const LIGHT_FLOATS := 8

var table := ImageTexture.new()
var quad_count := 0
var is_soft := false
## In the node's space, with y up.
var bounds := AABB()
## For each run of meshes: its first instance, their number, the mesh, the pass and the faces.
var runs := PackedFloat32Array()
## For each light: its position, its radius, its linear colour and its intensity.
var lights := PackedFloat32Array()

var _image := Image.new()


## `summary` is what the play's `draw` has just given.
func take(native: ParticleNativePlay, summary: PackedByteArray) -> void:
	var floats := summary.to_float32_array()
	var first_light := HEAD_FLOATS + int(floats[3]) * RUN_FLOATS
	quad_count = int(floats[1])
	is_soft = floats[2] > 0.0
	bounds = AABB(
		Vector3(floats[4], floats[5], floats[6]), Vector3(floats[7], floats[8], floats[9])
	)
	runs = floats.slice(HEAD_FLOATS, first_light)
	lights = floats.slice(first_light)
	if quad_count > 0 or not runs.is_empty():
		_upload(native, int(floats[0]))


func _upload(native: ParticleNativePlay, needed_rows: int) -> void:
	var rows := table.get_height()
	var is_resized := needed_rows > rows or needed_rows * 8 < rows
	if is_resized:
		rows = nearest_po2(needed_rows)
	_image.set_data(TABLE_WIDTH, rows, false, Image.FORMAT_RGBAF, native.table(rows))
	if is_resized:
		table.set_image(_image)
	else:
		table.update(_image)
