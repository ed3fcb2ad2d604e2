set:
  name: Change a device by hand
  description: Changes a virtual device as a wall switch, or the device itself, would.
  fields:
    device: &device
      name: Device
      description: The virtual device.
      required: true
      selector:
        entity:
          integration: virtual_home
    to:
      name: To
      description: The readings or quirks to change.
      required: true
      example: '{"position": 40}'
      selector:
        object:
get_commands:
  name: Get commands
  description: Lists the commands that a virtual device has received since start-up.
  fields:
    device: *device
