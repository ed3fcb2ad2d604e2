blueprint:
  name: "Druthers: alert a relative"
  description: >-
    Tells a phone when one of a room's limits is in trouble: a sensor has died, a device does not
    obey, or the resident keeps asking for something that the limit forbids.
  domain: automation
  source_url: https://github.com/druthers-home/druthers/blob/main/blueprints/automation/druthers/alert_a_relative.yaml
  input:
    room:
      name: Room
      selector:
        config_entry:
          integration: druthers
    phone:
      name: Phone
      description: It needs the Home Assistant app.
      selector:
        device:
          filter:
            integration: mobile_app
    events:
      name: Alert when
      default: [breach, clash, unknown_input, unavailable, failed, repeated]
      selector:
        select:
          multiple: true
          mode: list
          options:
            - { value: breach, label: An alert-only limit is broken }
            - { value: clash, label: A limit gives way to another }
            - { value: unknown_input, label: A sensor cannot be read }
            - { value: unavailable, label: A device is unavailable }
            - { value: failed, label: A device does not obey }
            - { value: repeated, label: A limit is broken again and again }
            - { value: corrected, label: Druthers makes any correction }
    may_suspend:
      name: Offer to suspend the limit for an hour
      description: >-
        Adds a button to the alert. Anyone whose phone is signed in to this Home Assistant can then
        suspend this room's limits, even if they are not an administrator.
      default: false
      selector:
        boolean:
    suspend_label:
      name: Label for that button
      default: Suspend for an hour
      selector:
        text:

mode: parallel
max: 100
variables:
  # The button names this automation, so that no other one answers for it.
  prefix: "{{ this.entity_id }}|"
  may_suspend: !input may_suspend
  suspend_label: !input suspend_label
triggers:
  - trigger: druthers.limit
    id: trouble
    options:
      config_entry_id: !input room
      type: !input events
  - trigger: event
    id: suspend
    event_type: mobile_app_notification_action
    enabled: !input may_suspend
conditions: "{{ trigger.id == 'trouble' or trigger.event.data.get('action', '').startswith(prefix) }}"
actions:
  - if:
      - condition: trigger
        id: trouble
    then:
      - domain: mobile_app
        type: notify
        device_id: !input phone
        title: "{{ trigger.room }}"
        message: "{{ trigger.message }}"
        data:
          actions: "{{ [{'action': prefix ~ trigger.limit, 'title': suspend_label}] if may_suspend else [] }}"
    else:
      # Built as one object, or a limit named "1.50" would be read as a number.
      - variables:
          room: !input room
      - action: druthers.suspend_limit
        data: "{{ {'config_entry_id': room, 'limit': trigger.event.data.action.removeprefix(prefix)} }}"
