extends SceneTree
## Draws each golden system with both nodes, as its preview frames it. Its arguments are the folder
## of the systems, and that for the frames.

const SIDE := 128


func _initialize() -> void:
	_draw_all.call_deferred()


func _draw_all() -> void:
	var folders := OS.get_cmdline_user_args()
	for part: String in ["materials", "scenes"]:
		for file in DirAccess.get_files_at(folders[0].path_join(part)):
			if file.get_extension() != "json":
				continue
			var name := part.path_join(file.get_basename())
			var system: JSON = load(folders[0].path_join(name + ".json"))
			await _save(_spatial(system, name), "%s/3d/%s.png" % [folders[1], name])
			if system.data.dimensions == 2:
				await _save(_flat(system, name), "%s/2d/%s.png" % [folders[1], name])
	quit()


func _save(viewport: SubViewport, path: String) -> void:
	await RenderingServer.frame_post_draw
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var image := viewport.get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	image.save_png(path)
	viewport.free()


func _background(name: String) -> Color:
	return Color("#c8d0b0" if name.ends_with("_daylight") else "#141828")


func _viewport_with(children: Array[Node], effect: Node, system: JSON) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(SIDE, SIDE)
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	effect.system = system
	effect.seed = 0
	effect.periodic = true
	effect.speed_scale = 0.0
	for child in children + [effect]:
		viewport.add_child(child)
	root.add_child(viewport)
	effect.advance(0.6)
	return viewport


func _flat(system: JSON, name: String) -> SubViewport:
	var ground := ColorRect.new()
	ground.color = _background(name)
	ground.size = Vector2(SIDE, SIDE)
	var effect := ParticleEffect2D.new()
	effect.position = ground.size / 2.0
	effect.world_size = SIDE
	return _viewport_with([ground], effect, system)


func _spatial(system: JSON, name: String) -> SubViewport:
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = _background(name)
	if system.data.dimensions == 2 or name.contains("_front"):
		camera.set_orthogonal(4.0, 0.05, 20.0)
		camera.position.z = 8.0
	else:
		camera.set_perspective(45.0, 0.04, 80.0)
		camera.transform = _iso_view()
	var effect := ParticleEffect3D.new()
	effect.scene_lighting = false
	effect.show_scenery = name.contains("_scene")
	return _viewport_with([camera], effect, system)


## It just holds a cube of 4 m.
func _iso_view() -> Transform3D:
	var basis := Basis.looking_at(-Vector3(1, 0.85, 1))
	var distance := 0.0
	for index in 8:
		var corner := AABB(Vector3.ONE * -2, Vector3.ONE * 4).get_endpoint(index) * basis
		distance = maxf(distance, maxf(absf(corner.x), absf(corner.y)) / tan(PI / 8) + corner.z)
	return Transform3D(basis, basis.z * distance)
