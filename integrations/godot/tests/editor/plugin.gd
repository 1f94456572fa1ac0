@tool
extends EditorPlugin
## Checks that the demo plays in the editor. It saves a screenshot to the path after `--`.


func _enter_tree() -> void:
	_check.call_deferred()


func _check() -> void:
	while EditorInterface.get_edited_scene_root() == null:
		await get_tree().process_frame
	var scene := EditorInterface.get_edited_scene_root()
	EditorInterface.inspect_object(scene.get_node("Thruster"))
	await _wait(3)
	var rows := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var properties := rows.map(
		func(row: EditorProperty) -> String: return row.get_edited_property()
	)
	var results := {shows_its_parameter = "parameters/throttle" in properties}

	var fire := scene.get_node("Fire")
	EditorInterface.edit_node(fire)
	EditorInterface.set_main_screen_editor("3D")
	var first_frame := Engine.get_frames_drawn()
	await _wait(12)
	results.plays = fire.get_live_count() > 20
	results.keeps_drawing = Engine.get_frames_drawn() - first_frame >= 11
	get_tree().root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])

	var emptied: Dictionary = fire.system.data.merged({emitters = [], subEmitters = []}, true)
	FileAccess.open(fire.system.resource_path, FileAccess.WRITE).store_string(
		JSON.stringify(emptied)
	)
	EditorInterface.get_resource_filesystem().scan_sources()
	await _wait(12)
	results.follows_its_file = fire.get_live_count() == 0
	print(results)
	get_tree().quit(int(false in results.values()))


func _wait(frames: int) -> void:
	for frame in frames:
		await get_tree().process_frame
