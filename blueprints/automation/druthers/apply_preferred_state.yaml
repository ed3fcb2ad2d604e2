blueprint:
  name: "Druthers: apply the preferred state"
  description: >-
    Sets a room as it is preferred when something happens, such as someone coming home. It works in
    every mode, keeps the limits, and leaves alone what someone has just changed.
  domain: automation
  source_url: https://github.com/druthers-home/druthers/blob/main/blueprints/automation/druthers/apply_preferred_state.yaml
  input:
    room:
      name: Room
      selector:
        config_entry:
          integration: druthers
    when:
      name: When
      selector:
        trigger:
    controls:
      name: Controls
      description: Only these. Leave this empty for all of the room's controls.
      default: []
      selector:
        entity:
          multiple: true

mode: queued
variables:
  room: !input room
  controls: !input controls
triggers: !input when
actions:
  - action: druthers.choose_preferred_state
    data: "{{ dict(config_entry_id=room, **({'controls': controls} if controls else {})) }}"
