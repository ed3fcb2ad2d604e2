blueprint:
  name: "Druthers: pause for guests"
  description: >-
    Stops rooms from learning while there are guests, so that a party does not become a habit.
    Limits still apply.
  domain: automation
  source_url: https://github.com/druthers-home/druthers/blob/main/blueprints/automation/druthers/pause_for_guests.yaml
  input:
    guests:
      name: Guests
      description: Something that is on while there are guests, such as a toggle or a calendar.
      selector:
        entity:
          filter:
            domain: [input_boolean, binary_sensor, switch, calendar, schedule]
    learning:
      name: Rooms
      description: The Learning switch of each room to pause.
      selector:
        entity:
          multiple: true
          filter:
            integration: druthers
            domain: switch

mode: queued
triggers:
  - trigger: state
    entity_id: !input guests
    to: "on"
  - trigger: state
    entity_id: !input guests
    from: "on"
    to: "off"
variables:
  learning: !input learning
actions:
  - action: "switch.turn_{{ 'off' if trigger.to_state.state == 'on' else 'on' }}"
    target:
      # A switch that someone turned off by hand stays off.
      entity_id: >-
        {% set switches = expand(learning) | list %}
        {% set by_hand = switches | selectattr('state', 'eq', 'off') | selectattr('context.user_id') | list %}
        {{ switches | reject('in', by_hand) | map(attribute='entity_id') | list }}
