blueprint:
  name: "Druthers: ask on the phone first"
  description: >-
    Sends each of a room's suggestions to a phone, with buttons to accept or decline it. Druthers
    learns from either answer. Set the room's mode to Suggest.
  domain: automation
  source_url: https://github.com/druthers-home/druthers/blob/main/blueprints/automation/druthers/ask_first.yaml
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
    accept_label:
      name: Label for accepting
      default: Yes, please
      selector:
        text:
    decline_label:
      name: Label for declining
      default: No, thanks
      selector:
        text:

mode: parallel
max: 100
variables:
  # Each button names this automation, so that no other one answers for it.
  prefix: "{{ this.entity_id }}|"
  accept_label: !input accept_label
  decline_label: !input decline_label
triggers:
  - trigger: druthers.suggestion
    id: suggested
    options:
      config_entry_id: !input room
  - trigger: event
    id: answered
    event_type: mobile_app_notification_action
conditions: "{{ trigger.id == 'suggested' or trigger.event.data.get('action', '').startswith(prefix) }}"
actions:
  - if:
      - condition: trigger
        id: suggested
    then:
      - domain: mobile_app
        type: notify
        device_id: !input phone
        title: "{{ trigger.room }}"
        message: "{{ trigger.message }}"
        data:
          # A newer suggestion for the same control replaces the older one.
          tag: "druthers_{{ trigger.control | md5 }}"
          actions:
            - action: "{{ prefix }}accept|{{ trigger.suggestion }}"
              title: "{{ accept_label }}"
            - action: "{{ prefix }}decline|{{ trigger.suggestion }}"
              title: "{{ decline_label }}"
    else:
      - action: druthers.answer_suggestion
        data:
          config_entry_id: !input room
          suggestion: "{{ trigger.event.data.action.split('|')[2] }}"
          accept: "{{ trigger.event.data.action.split('|')[1] == 'accept' }}"
