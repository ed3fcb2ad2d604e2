# Home Assistant does not grade custom integrations, so this is a self-assessment.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: exempt
    comment: Nothing is polled. A room follows state changes.
  brands:
    status: done
    comment: The icon is in the brand folder.
  common-modules: done
  config-flow: done
  config-flow-test-coverage: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: There are no conditions.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers: done
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure:
    status: done
    comment: There is no connection. The forms check entities and rules before they save.
  test-before-setup:
    status: done
    comment: The journal is checked at set-up. A damaged one raises a repair, and the room still starts, so that its limits hold.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable:
    status: done
    comment: A preferred level is unavailable while its control is.
  integration-owner: done
  log-when-unavailable:
    status: exempt
    comment: A device's own integration logs that. One that a limit needs raises a repair.
  parallel-updates: done
  reauthentication-flow:
    status: exempt
    comment: There are no credentials.
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery:
    status: exempt
    comment: There is nothing to discover. The form proposes controls from an area.
  discovery-update-info:
    status: exempt
    comment: There is nothing to discover.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices:
    status: done
    comment: The kinds of entity that can be controls are listed in docs/use.md.
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices:
    status: exempt
    comment: A room has one device.
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default:
    status: exempt
    comment: No entity is noisy or seldom used.
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices:
    status: exempt
    comment: A room has one device. A removed control's sensor is deleted.

  # Platinum
  async-dependency:
    status: exempt
    comment: PySAT is synchronous and does no I/O. Learning and open-ended queries run in the executor; only solves with a small budget run on the event loop.
  inject-websession:
    status: exempt
    comment: There are no HTTP requests.
  strict-typing: done
