extends SceneTree
## Times Godot's own particles on the benchmarks' fountain, and prints the mean frame in ms.
##
## Its arguments are cpu, gpu or none, and plain or turbulence. Nothing is drawn.

const PARTICLES := 1_000_000
## The frames that fill the effect, and those that are then timed.
const WARM_UP := 65
const TIMED := 20

var _frames := 0
var _start_usec := 0


func _initialize() -> void:
	var words := OS.get_cmdline_user_args()
	var camera := Camera3D.new()
	camera.position = Vector3(0, 26, 118)
	root.add_child(camera)
	if "cpu" in words:
		root.add_child(_on_cpu())
	elif "gpu" in words:
		root.add_child(_on_gpu("turbulence" in words))


func _process(_delta: float) -> bool:
	_frames += 1
	if _frames == WARM_UP:
		_start_usec = Time.get_ticks_usec()
	if _frames < WARM_UP + TIMED:
		return false
	var ms := (Time.get_ticks_usec() - _start_usec) / 1000.0 / TIMED
	print(JSON.stringify({"ms": snappedf(ms, 0.01)}))
	return true


func _on_cpu() -> CPUParticles3D:
	var particles := CPUParticles3D.new()
	particles.amount = PARTICLES
	particles.color_ramp = _colors()
	particles.scale_amount_curve = _sizes()
	_launch(particles)
	return particles


func _on_gpu(is_turbulent: bool) -> GPUParticles3D:
	var material := ParticleProcessMaterial.new()
	var colors := GradientTexture1D.new()
	var sizes := CurveTexture.new()
	colors.gradient = _colors()
	sizes.curve = _sizes()
	material.color_ramp = colors
	material.scale_curve = sizes
	material.turbulence_enabled = is_turbulent
	_launch(material)
	var particles := GPUParticles3D.new()
	particles.amount = PARTICLES
	particles.fixed_fps = 0
	particles.interpolate = false
	particles.process_material = material
	return particles


## Both kinds have these properties.
func _launch(settings: Object) -> void:
	settings.set("direction", Vector3.UP)
	settings.set("spread", 20.0)
	settings.set("gravity", Vector3(0, -20, 0))
	settings.set("initial_velocity_max", 50.0)
	settings.set("initial_velocity_min", 30.0)


func _colors() -> Gradient:
	var gradient := Gradient.new()
	gradient.offsets = [0.0, 0.4, 1.0]
	gradient.colors = [Color("e0f8ff"), Color("30a0ff", 0.64), Color("102060", 0.1)]
	return gradient


func _sizes() -> Curve:
	var curve := Curve.new()
	curve.add_point(Vector2(0.0, 1.0))
	curve.add_point(Vector2(1.0, 0.3))
	return curve
