import type { Connection } from "home-assistant-js-websocket";
import type { ReactiveController, ReactiveControllerHost } from "lit";

const RETRY_MS = 5000;

/**
 * Keeps a host up to date with a stream about one room.
 *
 * It subscribes again by itself: the connection's own attempt comes only once after a restart,
 * usually before the integration has loaded.
 */
export class Subscription<T> implements ReactiveController {
  value?: T;
  failed = false;
  private connection?: Connection;
  private roomId?: string;
  private stop?: () => void;

  constructor(
    private readonly host: ReactiveControllerHost & Element,
    private readonly type: string,
  ) {
    host.addController(this);
  }

  follow(connection: Connection, roomId: string | undefined): void {
    if (connection === this.connection && roomId === this.roomId) return;
    this.connection = connection;
    this.roomId = roomId;
    this.start();
  }

  hostConnected(): void {
    this.start();
  }

  hostDisconnected(): void {
    this.stop?.();
    this.stop = undefined;
  }

  private readonly start = (): void => {
    this.hostDisconnected();
    const { connection } = this;
    if (!connection || !this.host.isConnected) return;
    let current = true;
    let retry: number | undefined;
    const show = (value: T | undefined) => {
      if (!current) return;
      this.value = value;
      this.failed = value === undefined;
      this.host.requestUpdate();
    };
    const message = { type: this.type, config_entry_id: this.roomId };
    let subscribed = connection
      .subscribeMessage<T>(show, message, { resubscribe: false })
      .catch(() => {
        show(undefined);
        if (current) retry = window.setTimeout(this.start, RETRY_MS);
      });
    const reconnected = () => {
      // The old subscription died with its socket, and its id may now be another's.
      subscribed = Promise.resolve();
      // Not at once: the connection is still going through its listeners.
      retry = window.setTimeout(this.start);
    };
    connection.addEventListener("ready", reconnected);
    this.stop = () => {
      current = false;
      window.clearTimeout(retry);
      connection.removeEventListener("ready", reconnected);
      subscribed.then((unsubscribe) => unsubscribe?.()).catch(() => undefined);
    };
  };
}
