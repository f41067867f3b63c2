/** Opens the table that a notification is about. This worker does nothing else, and caches nothing. */
addEventListener("notificationclick", (event) => {
  const address = event.notification.data;
  event.notification.close();
  event.waitUntil(
    clients.matchAll({ type: "window", includeUncontrolled: true })
      .then((tabs) => tabs.find(({ url }) => url === address)?.focus() ?? clients.openWindow(address)),
  );
});
