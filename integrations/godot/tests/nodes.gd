extends "support.gd"
## What the nodes do in a game.

const THRUSTER := "res://demo/fx/thruster/system.json"


func _backdrop(color: Color) -> void:
	var ground := ColorRect.new()
	ground.color = color
	ground.size = Vector2(SIDE, SIDE)
	viewport.add_child(ground)


## It sees 4 m across, with no light.
func _camera() -> Camera3D:
	var camera := Camera3D.new()
	camera.set_orthogonal(4.0, 0.05, 40.0)
	camera.position.z = 10.0
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	viewport.add_child(camera)
	return camera


func _wall(depth: float) -> void:
	var wall := MeshInstance3D.new()
	wall.mesh = QuadMesh.new()
	wall.mesh.size = Vector2(9, 9)
	wall.position.z = depth
	viewport.add_child(wall)


func _sun() -> DirectionalLight3D:
	var sun := DirectionalLight3D.new()
	viewport.add_child(sun)
	return sun


func test_2d_follows_its_parents_transform_and_modulate() -> void:
	_backdrop(Color.BLUE)
	var parent := Node2D.new()
	parent.transform = Transform2D(PI / 2, Vector2(0.5, 0.5), 0, Vector2(20, 70))
	viewport.add_child(parent)
	var high := system_of({position = [50, 130, 50], particle = square("#ffffff")})
	add(ParticleEffect2D.new(), high, {}, parent)
	expect(is_near(await see(60, 70), Color.WHITE) and is_near(await see(68, 70), Color.BLUE))
	parent.modulate = Color(1, 0, 0, 0.5)
	expect(is_near(await see(60, 70), Color(0.5, 0, 0.5)), await see(60, 70))
	parent.visible = false
	expect(is_near(await see(60, 70), Color.BLUE))


func test_2d_adds_light_and_shows_from_off_screen() -> void:
	_backdrop(Color.BLUE)
	var far := system_of(
		{position = [550, 50, 50], particle = square("#ff0000", {blend = "additive"})}
	)
	add(ParticleEffect2D.new(), far, {position = Vector2(-450, 50)})
	expect(is_near(await see(50, 50), Color.MAGENTA), await see(50, 50))


func test_in_world_space_drops_stay_behind_fall_down_the_screen_and_land() -> void:
	_backdrop(Color.BLACK)
	var ground := CollisionShape2D.new()
	ground.shape = WorldBoundaryShape2D.new()
	ground.position.y = 90
	viewport.add_child(ground)
	var colliders: Array[CollisionShape2D] = [ground]
	var system := system_of(
		{position = [50, 50, 0], lifetimeMs = 5000, particle = square("#ff0000")},
		{dimensions = 2, forces = {gravity = 100}}
	)
	var properties := {position = Vector2(30, 40), rotation = 2.0, colliders = colliders}
	properties.space = ParticleEffect2D.Space.WORLD
	var effect := add(ParticleEffect2D.new(), system, properties)
	var events: Array[ParticleEffectEvent] = []
	effect.particle_collided.connect(events.append)
	effect.advance(0.1)
	effect.position.x = 80
	effect.advance(1.0)
	expect(events.size() == 1 and events[0].emitter == "dots" and absf(events[0].time - 1) < 0.02)
	expect(events[0].position.distance_to(Vector2(30, 90)) < 0.1, events[0].position)
	expect(events[0].normal.is_equal_approx(Vector2.UP), events[0].normal)
	expect(is_near(await see(30, 90), Color.RED))


func test_emitting_on_demand_hits_each_kind_of_shape() -> void:
	var shapes := {BoxShape3D.new(): 0.5, SphereShape3D.new(): 0.5, CapsuleShape3D.new(): 1.0}
	for shape: Shape3D in shapes:
		var solid := CollisionShape3D.new()
		solid.shape = shape
		solid.position = Vector3(7, -3, 0)
		viewport.add_child(solid)
		var colliders: Array[CollisionShape3D] = [solid]
		var properties := {emitting = false, colliders = colliders, rotation = Vector3(1, 2, 3)}
		var effect := add(ParticleEffect3D.new(), system_of(), properties)
		var events: Array[ParticleEffectEvent] = []
		effect.particle_collided.connect(events.append)
		expect(effect.get_live_count() == 0)
		expect(
			effect.emit("dots", 1, {position = Vector3(7, 0, 0), velocity = Vector3(0, -5, 0)}) == 1
		)
		effect.advance(0.9)
		expect(events and absf(events[0].position.y + 3 - shapes[shape]) < 0.01, shape)


func test_it_finishes_once_and_can_free_itself() -> void:
	var effect := add(ParticleEffect3D.new(), system_of())
	var heard := []
	effect.finished.connect(heard.append.bind("finished"))
	effect.particle_died.connect(func(event: ParticleEffectEvent) -> void: heard.append(event.time))
	for step in 5:
		effect.advance(0.5)
	expect(heard == [1.0, "finished"], heard)
	effect.restart()
	expect(effect.get_live_count() == 1)
	effect.free_when_finished = true
	effect.speed_scale = 1000.0
	for frame in 3:
		await process_frame
	expect(not is_instance_valid(effect))


func test_the_cap_is_10_000_until_it_is_raised_and_the_node_says_so() -> void:
	_backdrop(Color.BLACK)
	var burst := {mode = "burst", count = 30_000, atMs = 0}
	var system := system_of({emission = burst, particle = square("#ff0000")})
	var effect := add(ParticleEffect2D.new(), system, {position = Vector2(50, 50)})
	expect(effect.get_live_count() == 10_000)
	expect("30000 particles" in "".join(effect._get_configuration_warnings()))
	effect.max_particles = 1 << 40
	expect(effect.max_particles == 500_000 and effect.get_live_count() == 30_000)
	expect(effect._get_configuration_warnings().is_empty())
	expect(is_near(await see(50, 50), Color.RED))
	expect(add(ParticleEffect3D.new(), system, {max_particles = 20_000}).get_live_count() == 20_000)


func test_parameters_are_properties_that_a_scene_keeps() -> void:
	var effect := add(ParticleEffect2D.new(), load(THRUSTER), {seed = 0})
	var listed := effect.get_property_list().filter(
		func(it: Dictionary) -> bool: return it.name == "parameters/throttle"
	)
	expect(listed.size() == 1 and listed[0].hint == PROPERTY_HINT_RANGE, listed)
	expect(
		effect.get("parameters/throttle") == 1.0 and not effect.property_can_revert(listed[0].name)
	)
	effect.advance(1.0)
	var at_full: int = effect.get_live_count()
	effect.set("parameters/throttle", 0.1)
	effect.advance(2.0)
	expect(effect.get_live_count() < at_full * 0.7, [effect.get_live_count(), at_full])

	var scene := PackedScene.new()
	scene.pack(effect)
	for copy: Node in [scene.instantiate(), effect.duplicate()]:
		viewport.add_child(copy)
		expect(copy.get_parameter("throttle") == 0.1 and copy.get_child_count(true) == 1)
	effect.set("parameters/throttle", effect.property_get_revert("parameters/throttle"))
	expect(effect.get_parameter("throttle") == 1.0)


func test_a_script_that_extends_it_can_emit_once_it_is_ready() -> void:
	var script := GDScript.new()
	script.source_code = "extends ParticleEffect2D\nfunc _init(): pass\nfunc _ready(): emit('dots', 3)"
	script.reload()
	var properties := {emitting = false, position = Vector2(50, 50)}
	var effect := add(script.new(), system_of({particle = square("#ff0000")}), properties)
	expect(effect.get_live_count() == 3 and is_near(await see(50, 50), Color.RED))


func test_mistakes_are_logged_with_their_cures() -> void:
	var effect := add(ParticleEffect2D.new(), load(THRUSTER))
	effect.set_parameter("throtle", 1)
	expect_logged("throttle")
	effect.set_parameter("throttle", "full")
	expect_logged("give a number")
	expect(effect.emit("absent") == 0)
	expect_logged("absent")
	effect.emit("absent", 1, {place = Vector2.ZERO})
	expect_logged("it takes position")
	effect.system = system_of({particle = {sprite = "absent"}})
	expect_logged("absent.png")
	effect.system = system_of({lifetimeMs = "long"})
	expect_logged("/emitters/0/lifetimeMs")
	effect.advance(1.0)
	await see(0, 0)
	effect.system = null
	expect(effect.get_live_count() == 0)


func test_3d_is_hidden_by_solids_and_fades_near_them_and_in_fog() -> void:
	var camera := _camera()
	_wall(-0.5)
	var glow := system_of({particle = square("#ffffff", {blend = "additive"})})
	var effect := add(ParticleEffect3D.new(), glow)
	expect(is_near(await see(50, 50), Color.WHITE) and is_near(await see(65, 50), Color.BLACK))
	effect.soft_distance = 1.0
	expect(absf((await see(50, 50)).r - 0.6) < 0.2, await see(50, 50))
	effect.soft_distance = 0.0
	effect.position.z = -1.0
	expect(is_near(await see(50, 50), Color.BLACK))
	effect.position.z = 0.0
	camera.environment.fog_enabled = true
	camera.environment.fog_density = 1.0
	camera.environment.fog_light_color = Color(0, 0, 0.5)
	expect(is_near(await see(50, 50), await see(90, 50)), await see(50, 50))


func test_3d_meshes_take_the_scenes_light_and_cast_shadows() -> void:
	_camera()
	_wall(-1.0)
	var cube := square("#c08040", {mesh = "cube"})
	cube.erase("sprite")
	cube.erase("blend")
	var effect := add(ParticleEffect3D.new(), system_of({particle = cube}))
	expect(is_near(await see(50, 50), Color.BLACK), await see(50, 50))
	var sun := _sun()
	expect(is_near(await see(50, 50), Color("#c08040"), 0.06), await see(50, 50))
	sun.rotation.y = -PI / 4
	sun.shadow_enabled = true
	expect((await see(75, 50)).r < 0.1 and (await see(25, 50)).r > 0.4, await see(75, 50))
	effect.cast_shadow = false
	expect(is_near(await see(75, 50), await see(25, 50)))


func test_3d_lights_shine_on_the_scene_while_they_live() -> void:
	_camera()
	_wall(-0.5)
	var lamp := {particle = square("#00ff00"), light = {radius = 50, intensity = 1}}
	var effect := add(ParticleEffect3D.new(), system_of(lamp))
	var lit := await see(70, 50)
	expect(lit.g > 0.5 and lit.r < 0.1, lit)
	effect.advance(2.0)
	expect(is_near(await see(70, 50), Color.BLACK))


func test_it_outlives_a_change_of_parent_and_a_scale_of_nothing() -> void:
	_camera()
	var effect := add(ParticleEffect3D.new(), system_of({particle = square("#ff0000")}))
	viewport.remove_child(effect)
	effect.advance(0.1)
	await see(0, 0)
	viewport.add_child(effect)
	effect.scale = Vector3.ZERO
	expect(is_near(await see(50, 50), Color.BLACK))
	effect.scale = Vector3(-1, 2, 1)
	expect(is_near(await see(50, 50), Color.RED))
